//! Runs the user's own `git`, `helm` and `kubectl`.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::process::{Child, Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use crdsmith_diagnostic::{Code, Diagnostic, codes};

use crate::error::{Result, error, read_error, temporary_file_error};
use crate::read::{MAX_STREAM_BYTES, read_limited, too_large};
use crate::retry::Retries;

/// The limit on output that is read into memory, where the files of a commit or a chart exist in up to three copies.
const MAX_BYTES_IN_MEMORY: u64 = 512 << 20;

/// How git, helm and kubectl report a server that is busy, or that dropped the connection.
const TRANSIENT_FAILURES: &[&str] = &[
    "returned error: 429",
    "returned error: 5",
    "status code 429",
    "status code 5",
    ": 429 ",
    ": 500 ",
    ": 502 ",
    ": 503 ",
    ": 504 ",
    "(TooManyRequests)",
    "(InternalError)",
    "(ServiceUnavailable)",
    "onnection reset",
    "Empty reply from server",
    "early EOF",
    "unexpected EOF",
    "\": EOF",
];

/// The time that one source has for all its steps.
#[derive(Clone, Copy)]
pub(crate) struct Deadline {
    started: Instant,
    pub allowed: Duration,
}

impl Deadline {
    pub fn after(allowed: Duration) -> Self {
        Self { started: Instant::now(), allowed }
    }

    pub fn remaining(&self) -> Duration {
        self.allowed.saturating_sub(self.started.elapsed())
    }

    pub fn timed_out(&self) -> Box<Diagnostic> {
        let message = format!("timed out after {} s", self.allowed.as_secs());
        error(codes::TIMED_OUT, message, "check the network and the server, or allow longer with `--timeout`")
    }
}

/// What a program that ran to its end left behind.
pub(crate) struct Output {
    program: String,
    status: ExitStatus,
    stdout: File,
    stderr: String,
}

impl Output {
    /// Whether the program failed and printed any of these phrases. The programs have no exit codes for the causes.
    pub fn failed_with(&self, phrases: &[&str]) -> bool {
        !self.status.success() && phrases.iter().any(|phrase| self.stderr.contains(phrase))
    }

    pub fn succeeded(&self) -> bool {
        self.status.success()
    }

    pub fn stdout(self) -> Result<Vec<u8>> {
        read_from_start(&self.stdout).map_err(|cause| read_error(&cause))
    }

    /// Returns the standard output, or an error with this code and help if the program failed.
    pub fn stdout_or(self, code: Code, help: &str) -> Result<Vec<u8>> {
        read_from_start(&self.stdout_file_or(code, help)?).map_err(|cause| read_error(&cause))
    }

    /// Like [`Output::stdout_or`], for output that may be too large to hold in memory.
    pub fn stdout_file_or(self, code: Code, help: &str) -> Result<File> {
        if !self.succeeded() {
            return Err(error(code, self.failure_message(), help));
        }
        self.stdout_file()
    }

    /// Like [`Output::stdout`], for output that may be too large to hold in memory.
    pub fn stdout_file(mut self) -> Result<File> {
        self.stdout.rewind().map_err(temporary_file_error)?;
        Ok(self.stdout)
    }

    /// The last few lines of standard error, joined into one line.
    pub fn failure_message(&self) -> String {
        let lines: Vec<_> = self.stderr.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        let last_lines = &lines[lines.len().saturating_sub(5)..];
        let cause = if last_lines.is_empty() { self.status.to_string() } else { last_lines.join(" ") };
        format!("`{}` failed: {cause}", self.program)
    }
}

/// Runs a program to its end. It is an error if the program cannot start, takes too long or prints too much.
pub(crate) fn run(command: &mut Command, input: &[u8], deadline: Deadline) -> Result<Output> {
    let program = command.get_program().display().to_string();
    let (stdout, stderr) = redirect_to_files(command, input).map_err(temporary_file_error)?;
    // Programs run in parallel, so neither git nor ssh may ask on the terminal. kustomize starts the two as well.
    command.env("GIT_TERMINAL_PROMPT", "0").env("SSH_ASKPASS_REQUIRE", "force");
    let mut child = command.spawn().map_err(|cause| start_error(&program, &cause))?;
    let printed_too_much = || stdout.metadata().is_ok_and(|metadata| metadata.len() > MAX_STREAM_BYTES);
    let Some(status) = wait_or_kill(&mut child, || deadline.remaining().is_zero() || printed_too_much()) else {
        return Err(if printed_too_much() { read_error(&too_large(MAX_STREAM_BYTES)) } else { deadline.timed_out() });
    };
    let stderr = String::from_utf8_lossy(&read_from_start(&stderr).unwrap_or_default()).into_owned();
    Ok(Output { program, status, stdout, stderr })
}

/// Runs a program that uses the network, and runs it again a few times if the server was busy or hung up.
pub(crate) fn run_with_retries(command: &mut Command, deadline: Deadline) -> Result<Output> {
    let mut retries = Retries::until(deadline);
    loop {
        let output = run(command, b"", deadline)?;
        if !output.failed_with(TRANSIENT_FAILURES) || !retries.wait(None) {
            return Ok(output);
        }
    }
}

/// Returns the files for standard output and standard error.
///
/// Pipes would not do: a killed program may leave a child, such as `ssh`, that holds a pipe open.
fn redirect_to_files(command: &mut Command, input: &[u8]) -> io::Result<(File, File)> {
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input)?;
    stdin.rewind()?;
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    Ok((stdout, stderr))
}

fn start_error(program: &str, cause: &io::Error) -> Box<Diagnostic> {
    if cause.kind() == io::ErrorKind::NotFound {
        let message = format!("this source needs `{program}`, which is not on the PATH");
        return error(codes::PROGRAM_UNAVAILABLE, message, format!("install `{program}`"));
    }
    error(codes::PROGRAM_UNAVAILABLE, format!("`{program}` cannot be started: {cause}"), "check its installation")
}

/// Returns `None` if the program had to be killed.
fn wait_or_kill(child: &mut Child, should_kill: impl Fn() -> bool) -> Option<ExitStatus> {
    while !should_kill() {
        match child.try_wait() {
            Ok(None) => thread::sleep(Duration::from_millis(2)),
            Ok(Some(status)) => return Some(status),
            Err(_) => break,
        }
    }
    let _ = child.kill().and_then(|()| child.wait());
    None
}

fn read_from_start(mut file: &File) -> io::Result<Vec<u8>> {
    file.rewind()?;
    read_limited(file, file.metadata()?.len(), MAX_BYTES_IN_MEMORY)
}

//! Runs the user's own `git`, `helm` and `kubectl`.

use std::io::{self, Seek, Write};
use std::process::{Child, Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use crate::{MAX_BYTES, Trouble, read_limited};

/// The time that one source has, for all its steps.
#[derive(Clone, Copy)]
pub(crate) struct Deadline {
    started: Instant,
    pub allowed: Duration,
}

impl Deadline {
    pub fn after(allowed: Duration) -> Self {
        Self { started: Instant::now(), allowed }
    }

    pub fn missed(&self) -> Trouble {
        let message = format!("timed out after {} s", self.allowed.as_secs());
        Trouble::new(message, "check the network and the server, or allow longer with `--timeout`")
    }
}

/// Gives the program's standard output, or what it complained of, with `help`.
///
/// Its streams are files, not pipes: a helper that outlives a killed program would hold a pipe open.
pub(crate) fn run(command: &mut Command, input: &[u8], deadline: Deadline, help: &str) -> Result<Vec<u8>, Trouble> {
    let program = command.get_program().display().to_string();
    let streams = || {
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(input)?;
        stdin.rewind()?;
        let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
        command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        io::Result::Ok((stdout, stderr))
    };
    let (mut stdout, mut stderr) = { streams }().map_err(|error| no_scratch(&error))?;
    let mut child = command.spawn().map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => Trouble::new(
            format!("this source needs `{program}`, which is not on the PATH"),
            format!("install `{program}`"),
        ),
        _ => Trouble::new(format!("`{program}` cannot be started: {error}"), "check its installation"),
    })?;
    let is_flooding = || stdout.metadata().is_ok_and(|it| it.len() > MAX_BYTES);
    let status = wait(&mut child, || deadline.started.elapsed() > deadline.allowed || is_flooding());
    let read = |file: &mut std::fs::File| {
        let size = file.metadata()?.len();
        file.rewind().and_then(|()| read_limited(file, size))
    };
    let output = read(&mut stdout).map_err(|error| Trouble::unreadable(&error))?;
    match status {
        Some(status) if status.success() => Ok(output),
        Some(status) => {
            let complaint = complaint(&String::from_utf8_lossy(&read(&mut stderr).unwrap_or_default()));
            let cause = if complaint.is_empty() { status.to_string() } else { complaint };
            Err(Trouble::new(format!("`{program}` failed: {cause}"), help))
        }
        None => Err(deadline.missed()),
    }
}

pub(crate) fn no_scratch(error: &io::Error) -> Trouble {
    Trouble::new(format!("a temporary file cannot be made: {error}"), "check the folder for temporary files")
}

/// Gives nothing if the program had to be killed.
fn wait(child: &mut Child, gives_up: impl Fn() -> bool) -> Option<ExitStatus> {
    while !gives_up() {
        match child.try_wait() {
            Ok(None) => thread::sleep(Duration::from_millis(2)),
            ended => return ended.ok().flatten(),
        }
    }
    let _ = child.kill().and_then(|()| child.wait());
    None
}

/// The last few lines, as one.
fn complaint(stderr: &str) -> String {
    let lines: Vec<_> = stderr.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    lines[lines.len().saturating_sub(5)..].join(" ")
}

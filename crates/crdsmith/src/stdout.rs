//! Writes to standard output, and remembers a failure so that the exit status can show it.

use std::io::{self, Write};
use std::process;
use std::sync::OnceLock;

use crdsmith_diagnostic::{Diagnostic, codes};

static FIRST_ERROR: OnceLock<io::Error> = OnceLock::new();

pub fn print(bytes: &[u8]) {
    finish_write(io::stdout().write_all(bytes));
}

/// Prints clap's help or error and exits, as `clap::Error::exit` does, except that help which is lost is a failure.
pub fn exit_with(message: &clap::Error) -> ! {
    if !message.use_stderr() {
        finish_write(message.print());
        let Some(diagnostic) = failure() else { process::exit(0) };
        crate::render::diagnostic(&diagnostic);
        process::exit(1);
    }
    message.exit()
}

/// Flushes after a write to standard output, and takes note of an error in either.
fn finish_write(written: io::Result<()>) {
    // A closed pipe is no error: the reader, such as `head`, has what it wanted.
    if let Err(error) = written.and_then(|()| io::stdout().flush())
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        let _ = FIRST_ERROR.set(error);
    }
}

/// The error to report, if any output was lost.
pub fn failure() -> Option<Diagnostic> {
    let message = format!("standard output cannot be written: {}", FIRST_ERROR.get()?);
    Some(Diagnostic::error(
        codes::FILE_SYSTEM,
        message,
        "check where the output is redirected, and the free space there",
    ))
}

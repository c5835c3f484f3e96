//! The diagnostics that several kinds of source share.

use std::io;

use crdsmith_diagnostic::{Code, Diagnostic, codes};

use crate::secrets;

/// The code that fetches a source reports errors with no location. [`about_source`] adds the source's name.
pub(crate) type Result<T> = std::result::Result<T, Box<Diagnostic>>;

/// An error that does not name its source yet.
pub(crate) fn error(code: Code, message: impl Into<String>, help: impl Into<String>) -> Box<Diagnostic> {
    Box::new(Diagnostic::error(code, message, help))
}

/// The error for a failure to read the file or folder `name`.
pub fn unreadable(name: impl ToString, cause: &io::Error) -> Diagnostic {
    about_source(*read_error(cause), &name.to_string())
}

pub(crate) fn read_error(cause: &io::Error) -> Box<Diagnostic> {
    match cause.kind() {
        io::ErrorKind::NotFound => error(codes::NO_SUCH_FILE, "there is no such file or folder", "check the path"),
        io::ErrorKind::FileTooLarge => error(codes::SOURCE_TOO_LARGE, cause.to_string(), "split it into smaller files"),
        _ => {
            let message = format!("this cannot be read: {cause}");
            error(codes::UNREADABLE_SOURCE, message, "check the path and its permissions")
        }
    }
}

pub(crate) fn temporary_file_error(cause: io::Error) -> Box<Diagnostic> {
    let message = format!("a temporary file cannot be made: {cause}");
    error(codes::FILE_SYSTEM, message, "check the folder for temporary files")
}

/// Points a diagnostic at a source, and removes credentials from the source's name and from the message.
pub(crate) fn about_source(mut diagnostic: Diagnostic, source: &str) -> Diagnostic {
    diagnostic.message = secrets::redacted(&diagnostic.message);
    // A program may also quote a secret outside a URL, or decode the secret first.
    for secret in secrets::in_source(source) {
        diagnostic.message = diagnostic.message.replace(&secret, "...");
    }
    diagnostic.in_file(secrets::redacted_source(source))
}

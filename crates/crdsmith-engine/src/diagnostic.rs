//! Errors and warnings, as plain values.

use std::path::Path;
use std::{fmt, io};

use crdsmith_schema::{Place, Problem};
use crdsmith_sources::Failure;
use serde::Serialize;

use crate::printable::Printable;

/// An error or a warning. Its `Display` form is safe to print: control characters from the input are escaped.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether the run failed for it.
    pub severity: Severity,
    /// Where it is.
    pub location: Option<Location>,
    /// What is wrong.
    pub message: String,
    /// The name of the CRD that it is in.
    pub crd: Option<String>,
    /// The path of the property that it is in.
    pub property: Option<String>,
    /// The other place, where two are at odds.
    pub related: Option<Location>,
    /// What to do about it.
    pub help: String,
}

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The run went on.
    Warning,
    /// The run failed.
    Error,
}

/// A file, and perhaps a place in it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Location {
    /// A path as it was given, a URL without its credentials, or `<stdin>`.
    pub file: String,
    /// Counted from 1.
    pub line: Option<usize>,
    /// In bytes of UTF-8, counted from 1.
    pub column: Option<usize>,
    /// The line's text, or the part of a long line near the column.
    pub excerpt: Option<String>,
}

impl Location {
    pub(crate) fn new(file: impl ToString, place: Option<&Place>) -> Self {
        Self {
            file: file.to_string(),
            line: place.map(|place| place.line),
            column: place.map(|place| place.column),
            excerpt: place.map(|place| place.excerpt.clone()),
        }
    }
}

impl Diagnostic {
    pub(crate) fn error(message: impl Into<String>, help: impl Into<String>) -> Self {
        let (message, help) = (message.into(), help.into());
        Self { severity: Severity::Error, location: None, message, crd: None, property: None, related: None, help }
    }

    pub(crate) fn warning(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message, help) }
    }

    pub(crate) fn about(self, path: &Path) -> Self {
        Self { location: Some(Location::new(path.display(), None)), ..self }
    }

    /// A failure of the file system in an output folder.
    pub(crate) fn io(path: &Path, error: &io::Error) -> Self {
        let help = "check the path, its permissions and the free space, then run again";
        Self::error(format!("this cannot be read or written: {error}"), help).about(path)
    }

    pub(crate) fn of_problem(file: &str, problem: &Problem) -> Self {
        let new = if problem.severity == crdsmith_schema::Severity::Error { Self::error } else { Self::warning };
        Self {
            location: Some(Location::new(file, problem.place.as_ref())),
            crd: problem.crd.clone(),
            property: problem.property.clone(),
            ..new(&problem.message, &problem.help)
        }
    }

    pub(crate) fn of_failure(failure: Failure) -> Self {
        Self { location: Some(Location::new(failure.name, None)), ..Self::error(failure.message, failure.help) }
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Error { "error" } else { "warning" })
    }
}

/// `file:line:column`, or the file alone.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Printable(&self.file).fmt(f)?;
        [self.line, self.column].iter().flatten().try_for_each(|number| write!(f, ":{number}"))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.severity, Printable(&self.message))?;
        for location in [&self.location, &self.related].into_iter().flatten() {
            write!(f, "\n     --> {location}")?;
            if let (Some(line), Some(excerpt)) = (location.line, &location.excerpt) {
                write!(f, "\n{line:>6} | {}", Printable(excerpt))?;
            }
        }
        if let Some(crd) = &self.crd {
            write!(f, "\n       = in the CRD {}", Printable(crd))?;
            if let Some(property) = &self.property {
                write!(f, ", at {}", Printable(property))?;
            }
        }
        write!(f, "\n       = help: {}", Printable(&self.help))
    }
}

impl std::error::Error for Diagnostic {}

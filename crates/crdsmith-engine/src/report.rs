//! What a run tells its caller.

use std::fmt;
use std::path::PathBuf;

use serde::Serialize;

use crate::diagnostic::Printable;
use crate::{Diagnostic, Location};

/// What a run did. A unit is one module in one language.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// Warnings, then errors, each sorted by place.
    pub diagnostics: Vec<Diagnostic>,
    /// After a check, the files that are not as they should be, sorted.
    pub drift: Vec<Drift>,
    /// How many faults in the input were skipped under [`Settings::keep_going`](crate::Settings::keep_going).
    pub skipped: usize,
    /// How many units there are.
    pub units_total: usize,
    /// How many of them had to be generated again.
    pub units_regenerated: usize,
    /// How many sources were parsed. Two with the same content count once.
    pub files_parsed: usize,
    /// How many generated files were written, not counting `.crdsmith-files`.
    pub files_written: usize,
    /// How many files were removed.
    pub files_removed: usize,
}

impl Report {
    /// Whether there was no error, no drift and nothing to skip.
    pub fn succeeded(&self) -> bool {
        self.skipped == 0 && self.drift.is_empty() && !self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// A file that a check found wrong.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Drift {
    /// Its path, starting with that of its output.
    pub path: PathBuf,
    /// What is wrong with it.
    pub kind: DriftKind,
}

/// What is wrong with a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum DriftKind {
    /// Its content differs.
    Stale,
    /// It does not exist.
    Missing,
    /// It is no longer generated.
    Leftover,
}

impl fmt::Display for Drift {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            DriftKind::Stale => "stale",
            DriftKind::Missing => "missing",
            DriftKind::Leftover => "left over",
        };
        write!(f, "{kind}: {}", Printable(&self.path.to_string_lossy()))
    }
}

/// The definitions in a package's sources.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Listing {
    /// Sorted by group, version and Kind.
    pub definitions: Vec<Listed>,
    /// What was wrong with the sources, and how many were parsed.
    pub report: Report,
}

/// One version of one CRD.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Listed {
    /// Its API group.
    pub group: String,
    /// Its API version.
    pub version: String,
    /// Its Kind.
    pub kind: String,
    /// Where it is first defined.
    pub location: Location,
}

/// How far a run has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// What it is doing.
    pub stage: Stage,
    /// How many steps of that are done.
    pub done: usize,
    /// How many there are.
    pub total: usize,
}

/// A stage of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Reading sources.
    Reading,
    /// Comparing modules with what their folders hold.
    Comparing,
    /// Writing modules.
    Writing,
}

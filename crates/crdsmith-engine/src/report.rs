//! What a run tells its caller.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use crdsmith_diagnostic::{Diagnostic, Location, Printable, codes, grouped};
use crdsmith_diff::Change;
use crdsmith_sources::lock::Pins;
use serde::Serialize;

use crate::diff_text::DiffText;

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
    /// The pins that were added to the lock, or moved.
    pub pinned: Vec<Pinned>,
    /// After a diff or an update, how the Kinds have changed, sorted: what breaks comes first.
    pub changes: Vec<Change>,
    /// After an update, each package whose content has changed, sorted by name.
    pub updates: Vec<PackageUpdate>,
    /// How long the run took.
    pub elapsed: Duration,
}

impl Report {
    /// Whether there was no error, no drift and nothing to skip.
    pub fn succeeded(&self) -> bool {
        self.skipped == 0 && self.drift.is_empty() && !self.has_errors()
    }

    /// The changes, with control characters escaped. Kinds that have the same change share a line. The alternate form,
    /// `{:#}`, is Markdown.
    pub fn changes_in_words(&self) -> impl fmt::Display {
        DiffText(&self.changes)
    }

    /// Sorts each list, and removes duplicates.
    pub(crate) fn sorted(mut self) -> Self {
        self.diagnostics.sort();
        self.diagnostics.dedup();
        // Most CRDs have an `int64`, and one option mends them all, so the first of these warnings is enough.
        let mut int64_warnings = 0;
        self.diagnostics.retain(|diagnostic| {
            let is_about_int64 = diagnostic.code == codes::INT64_OUTPUT;
            int64_warnings += usize::from(is_about_int64);
            !is_about_int64 || int64_warnings == 1
        });
        self.drift.sort();
        self.changes.sort();
        self.changes.dedup();
        self
    }

    pub(crate) fn has_written(&self) -> bool {
        self.files_written + self.files_removed > 0
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// A run that failed before it began.
impl From<Diagnostic> for Report {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostics: vec![diagnostic], ..Self::default() }
    }
}

/// The diagnostics, the drift and a summary, for a program that wants no more control than this.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        grouped(&self.diagnostics).iter().try_for_each(|diagnostic| writeln!(f, "{diagnostic}\n"))?;
        self.pinned.iter().try_for_each(|pinned| writeln!(f, "{pinned}"))?;
        self.updates.iter().try_for_each(|update| writeln!(f, "{update}"))?;
        write!(f, "{}", self.changes_in_words())?;
        self.drift.iter().try_for_each(|drift| writeln!(f, "{drift}"))?;
        let Self { units_regenerated, units_total, files_written, files_removed, .. } = self;
        write!(f, "{units_regenerated} of {units_total} units regenerated, ")?;
        write!(f, "{files_written} files written, {files_removed} removed")
    }
}

/// A change to one pin of the lock.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Pinned {
    /// The source, without its credentials.
    pub source: String,
    /// Its commit or digest before, if it had one.
    pub from: Option<String>,
    /// Its commit or digest now. A chart's digest follows its version.
    pub to: String,
}

impl Pinned {
    /// The pins of `after` that are not in `before`, or differ there.
    pub(crate) fn between(before: &Pins, after: &Pins) -> Vec<Self> {
        let changed = after.iter().filter(|&(name, pin)| before.get(name) != Some(pin));
        let from = |name: &String| before.get(name).map(ToString::to_string);
        changed.map(|(name, pin)| Self { source: name.clone(), from: from(name), to: pin.to_string() }).collect()
    }
}

impl fmt::Display for Pinned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (source, to) = (Printable(&self.source), Printable(&self.to));
        match &self.from {
            Some(from) => write!(f, "moved {source} from {} to {to}", Printable(from)),
            None => write!(f, "pinned {source} at {to}"),
        }
    }
}

/// What an update did to one package.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PackageUpdate {
    /// The package's name in the config.
    pub package: String,
    /// The sources that have another version now. A branch whose pin has moved is not among them.
    pub versions: Vec<VersionChange>,
    /// The keys that were added to the package's `module` table, so that its modules keep their names.
    pub module_rules: BTreeMap<String, String>,
    /// How the package's Kinds have changed, sorted: what breaks comes first.
    pub changes: Vec<Change>,
}

/// A line with the package's name and its new versions, and a line for each new module rule.
impl fmt::Display for PackageUpdate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "package {}", self.package)?;
        for (index, VersionChange { source, from, to }) in self.versions.iter().enumerate() {
            let separator = if index == 0 { ":" } else { "," };
            write!(f, "{separator} {} {} -> {}", Printable(source), Printable(from), Printable(to))?;
        }
        for (group, name) in &self.module_rules {
            write!(f, "\nnew module rule in the config, so that today's names stay: {group:?} = {name:?}")?;
        }
        Ok(())
    }
}

/// A source that moved from one version to another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct VersionChange {
    /// The repository or chart, without its version and its credentials.
    pub source: String,
    /// The tag or chart version before.
    pub from: String,
    /// The tag or chart version now.
    pub to: String,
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

impl DriftKind {
    /// What is wrong with a file that must be written, depending on whether it exists.
    pub(crate) fn of_file(exists: bool) -> Self {
        if exists { Self::Stale } else { Self::Missing }
    }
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
    /// Where it is defined. Of several copies, this is the one that an SDK is made from.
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

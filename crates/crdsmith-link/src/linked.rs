//! What linking one project did, and what is left to the user.

use std::fmt;
use std::path::Path;

use crdsmith_diagnostic::{Diagnostic, Printable};
use serde::Serialize;

use crate::paths::shown;
use crate::{Project, Sdk};

/// A project that depends on its SDKs. Every path starts from the current folder.
#[derive(Debug, Serialize)]
pub struct Linked {
    /// The project's folder.
    pub project: String,
    /// The project's package manager or build tool, such as `pnpm`.
    pub tool: &'static str,
    /// The names by which the project depends on the SDKs.
    pub sdks: Vec<String>,
    /// The changes to manifests. There is none if the project was linked already.
    pub edits: Vec<Edit>,
    /// What installs the dependencies.
    pub install: Step,
    /// What must be run after each `crdsmith regen`, unless the program reads the SDKs where they are generated.
    pub after_regen: Option<Step>,
    /// Side effects that the user should know of.
    #[serde(skip)]
    pub warnings: Vec<Diagnostic>,
}

/// One change to a file.
#[derive(Debug, Serialize)]
pub struct Edit {
    /// The file.
    pub file: String,
    /// The change, in words.
    pub change: String,
}

/// A command for the user to run.
#[derive(Debug, Serialize)]
pub struct Step {
    /// The command line.
    pub command: String,
    /// The folder to run the command in.
    pub folder: String,
}

impl Linked {
    pub(crate) fn new(project: &Project, tool: &'static str, sdks: &[Sdk], edits: Vec<Edit>, install: Step) -> Self {
        let sdks = sdks.iter().map(|sdk| sdk.name.clone()).collect();
        Self { project: shown(project.folder()), tool, sdks, edits, install, after_regen: None, warnings: Vec::new() }
    }
}

impl Step {
    pub(crate) fn new(command: &str, folder: &Path) -> Self {
        Self { command: command.into(), folder: shown(folder) }
    }
}

impl fmt::Display for Linked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let project = if self.project == "." { "This project" } else { &self.project };
        let verb = if self.edits.is_empty() { "already depends" } else { "now depends" };
        writeln!(f, "{} ({}) {verb} on {}", Printable(project), self.tool, Printable(&self.sdks.join(", ")))?;
        for edit in &self.edits {
            writeln!(f, "  {edit}")?;
        }
        if !self.edits.is_empty() {
            writeln!(f, "  Next, run {}.", self.install)?;
        }
        match &self.after_regen {
            Some(step) => write!(f, "  A regenerated SDK is not picked up: after each `crdsmith regen`, run {step}."),
            None => {
                write!(f, "  After each later `crdsmith regen`, the program sees the new SDK without another install.")
            }
        }
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", Printable(&self.file), Printable(&self.change))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let folder = if self.folder == "." { "this folder" } else { &self.folder };
        write!(f, "`{}` in {}", self.command, Printable(folder))
    }
}

//! Asks the engine which Kinds a source defines.

use std::collections::BTreeSet;

use crdsmith_engine::{Diagnostic, Engine, Listed, Package, Settings, Severity};

/// A Kind, in whichever version.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct GroupKind {
    pub group: String,
    pub kind: String,
}

/// Keeps one engine, so that no content is parsed twice.
pub struct Probe(Engine);

impl Probe {
    pub fn new() -> Self {
        Self(Engine::new(Settings::default()))
    }

    /// A package's definitions, or its first error.
    pub fn list(&mut self, package: &Package) -> Result<Vec<Listed>, Box<Diagnostic>> {
        let listing = self.0.list(package).map_err(|error| error.diagnostic().clone())?;
        let error = listing.report.diagnostics.into_iter().find(|it| it.severity == Severity::Error);
        error.map_or(Ok(listing.definitions), |error| Err(error.into()))
    }
}

pub fn kinds_of(definitions: &[Listed]) -> BTreeSet<GroupKind> {
    definitions.iter().map(|it| GroupKind { group: it.group.clone(), kind: it.kind.clone() }).collect()
}

//! Fetches sources ahead of the steps that read them, so that an upgrade downloads each source once.

use std::mem;

use crdsmith_diagnostic::Diagnostic;
use crdsmith_sources::lock::Pins;
use crdsmith_store::Store;

use crate::engine::Engine;
use crate::options::{InvalidOptions, Package};
use crate::pipeline;
use crate::prepare::Prepared;

impl Engine {
    /// Fetches the sources of all `packages` in parallel, and pins those that have no pin. Returns each package's errors.
    pub(super) fn fetch(&self, packages: &[Package], pins: &mut Pins) -> Result<Vec<Vec<Diagnostic>>, Box<Diagnostic>> {
        let prepared: Result<Vec<_>, _> = packages.iter().map(Prepared::new).collect();
        let prepared = prepared.map_err(InvalidOptions::into_diagnostic)?;
        let resolved = pipeline::resolve(&prepared, &self.settings, &self.store, pins);
        Ok(resolved.into_iter().map(|resolved| resolved.failures).collect())
    }

    /// If the engine has no cache, keeps its downloads and parsed sources in a temporary folder for as long as `work` takes.
    pub(crate) fn with_temporary_cache<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let scratch = if self.store.keeps() { None } else { tempfile::tempdir().ok() };
        let store = scratch.as_ref().map_or(self.store.clone(), |folder| Store::new(Some(folder.path())));
        let own = mem::replace(&mut self.store, store);
        let outcome = work(self);
        self.store = own;
        outcome
    }
}

//! Compares a package's content before an upgrade with its content afterwards.

use crdsmith_diagnostic::Diagnostic;
use crdsmith_diff::Change;
use crdsmith_sources::lock::Pins;

use super::module_rules::{Layout, Rules, keeping_names};
use crate::engine::Engine;
use crate::options::Package;

/// A package at some pins, which has been read without errors.
pub(super) struct Content<'a> {
    package: &'a Package,
    pins: &'a Pins,
    layout: Layout,
}

impl Content<'_> {
    /// The rules that `self` needs to keep the module names of `old`.
    pub fn rules_since(&self, old: &Content<'_>) -> Rules {
        keeping_names(&old.layout, &self.layout, &self.package.modules)
    }
}

impl Engine {
    /// Fails with the package's diagnostics if any is an error.
    pub(super) fn content<'a>(&mut self, package: &'a Package, pins: &'a Pins) -> Result<Content<'a>, Vec<Diagnostic>> {
        Ok(Content { package, pins, layout: self.layout(package, pins)? })
    }

    /// The rules that keep the module names of `old`, and the changes that remain under those rules.
    pub(super) fn compare_contents(
        &mut self,
        old: &Content<'_>,
        new: &Content<'_>,
    ) -> Result<(Rules, Vec<Change>), Vec<Diagnostic>> {
        let rules = new.rules_since(old);
        let mut with_rules = new.package.clone();
        with_rules.modules.extend(rules.clone());
        let outcome = self.diff_pinned((old.package, old.pins), (&with_rules, new.pins));
        let report = outcome.map_err(|error| vec![error.into_diagnostic()])?;
        if report.has_errors() { Err(report.diagnostics) } else { Ok((rules, report.changes)) }
    }
}

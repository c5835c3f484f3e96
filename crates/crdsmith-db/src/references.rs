//! Follows the references between the definitions of OpenAPI documents.

use std::collections::{BTreeMap, BTreeSet};

use crdsmith_model::{Gvk, ModuleName, Version};

/// Adds to `selected` every definition that its members refer to, directly or through others. `references` gives
/// `None` for a definition that cannot be referred to.
pub(crate) fn add_referenced<'a>(selected: &mut BTreeSet<&'a Gvk>, references: impl Fn(&Gvk) -> Option<&'a [Gvk]>) {
    let mut pending: Vec<_> = selected.iter().copied().collect();
    while let Some(gvk) = pending.pop() {
        for target in references(gvk).unwrap_or_default() {
            if references(target).is_some() && selected.insert(target) {
                pending.push(target);
            }
        }
    }
}

/// One version of a module, which is a package or namespace of its own in every language.
pub(crate) type ModuleVersion<'a> = (&'a ModuleName, &'a Version);

/// Which module versions import which. Go and Python forbid import cycles, so the graph never has one.
#[derive(Default)]
pub(crate) struct ImportGraph<'a>(BTreeMap<ModuleVersion<'a>, BTreeSet<ModuleVersion<'a>>>);

impl<'a> ImportGraph<'a> {
    /// Adds an import unless it would close a cycle, and says whether the graph now has it.
    pub fn try_add(&mut self, importer: ModuleVersion<'a>, imported: ModuleVersion<'a>) -> bool {
        if self.0.get(&importer).is_some_and(|known| known.contains(&imported)) {
            return true;
        }
        if self.reachable_from(imported).contains(&importer) {
            return false;
        }
        self.0.entry(importer).or_default().insert(imported);
        true
    }

    fn reachable_from(&self, start: ModuleVersion<'a>) -> BTreeSet<ModuleVersion<'a>> {
        let mut reached = BTreeSet::from([start]);
        let mut pending = vec![start];
        while let Some(current) = pending.pop() {
            for &next in self.0.get(&current).into_iter().flatten() {
                if reached.insert(next) {
                    pending.push(next);
                }
            }
        }
        reached
    }
}

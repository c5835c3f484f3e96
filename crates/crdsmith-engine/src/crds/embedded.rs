//! The CRDs that `with-crds` puts in a package's SDKs, module by module.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crdsmith_diagnostic::Diagnostic;
use crdsmith_emit::escape;
use crdsmith_model::ModuleName;
use serde_json::Value;

use crate::crds::load::load;
use crate::crds::plan::{CrdPlan, PlannedCrd};
use crate::stages::catalog::Catalog;

/// The CRDs of one package that has `with-crds`.
pub(crate) struct EmbeddedCrds<'a> {
    catalog: &'a Catalog<'a>,
    pub plan: CrdPlan,
}

impl<'a> EmbeddedCrds<'a> {
    /// `None` if the package has no SDK that holds CRDs.
    pub fn of(catalog: &'a Catalog<'a>) -> Option<Self> {
        let package = catalog.options.package;
        (package.with_crds && !package.outputs.is_empty()).then(|| Self { catalog, plan: CrdPlan::of(catalog) })
    }

    /// Adds all that the module's CRDs are made from to a unit's identity. A printer column changes no definition,
    /// but must still make the unit stale.
    pub fn hash_module(&self, module: &ModuleName, identity: &mut blake3::Hasher) {
        for piece in self.crds_of(module).iter().flat_map(|crd| &crd.pieces) {
            identity.update(piece.outline.digest.as_bytes());
        }
    }

    /// The CRDs of each of `modules`, in the form that [`crdsmith_emit::Packaging::crds`] takes.
    pub fn load_json(
        &self,
        modules: BTreeSet<&'a ModuleName>,
    ) -> Result<BTreeMap<&'a ModuleName, Arc<str>>, Box<Diagnostic>> {
        let crds: Vec<_> = modules.iter().flat_map(|module| self.crds_of(module)).collect();
        let mut texts = load(self.catalog, &crds, |crd| ascii_json(&crd))?.into_iter();
        let json_of = |module| {
            let items: Vec<_> = texts.by_ref().take(self.crds_of(module).len()).collect();
            (module, format!("[{}]", items.join(", ")).into())
        };
        Ok(modules.into_iter().map(json_of).collect())
    }

    fn crds_of(&self, module: &ModuleName) -> &[PlannedCrd] {
        self.plan.modules.get(module).map_or(&[], Vec::as_slice)
    }
}

/// Indented JSON. Characters beyond ASCII occur only inside its strings, where an escape means the same.
fn ascii_json(value: &Value) -> String {
    let mut json = String::new();
    for character in format!("{value:#}").chars() {
        match character {
            '\n' | ' '..='~' => json.push(character),
            _ => escape::as_utf16(&mut json, character),
        }
    }
    json
}

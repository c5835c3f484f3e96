//! The names by which one module's code refers to the types of another.

use std::collections::BTreeMap;

use crdsmith_model::{Api, Import, TypeId};
use serde::{Deserialize, Serialize};

/// Where a type is and what it is called, in one language. Only the emitter that made it reads it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Export {
    /// Its folder, package or namespace.
    pub home: String,
    /// Its names, in an order of the emitter's choosing.
    pub names: Vec<String>,
}

impl Export {
    /// One of its names.
    pub fn name(&self, index: usize) -> &str {
        self.names.get(index).map_or("", String::as_str)
    }
}

/// What some modules export, or all that one module imports.
pub type Exports = BTreeMap<Import, Export>;

/// The types of `api` that others use, as `describe` has them.
pub fn exports_of<'a>(
    api: &'a Api<'a>,
    describe: impl Fn(TypeId) -> Export + 'a,
) -> impl Iterator<Item = (Import, Export)> + 'a {
    let exported = api.types().filter(|(_, named)| named.is_exported);
    exported.map(move |(id, named)| (Import { gvk: named.gvk.clone(), role: named.role }, describe(id)))
}

/// The export of each of [`Api::imports`].
pub fn imported(api: &Api<'_>, exports: &Exports) -> Vec<Export> {
    api.imports.iter().map(|import| exports.get(import).cloned().unwrap_or_default()).collect()
}

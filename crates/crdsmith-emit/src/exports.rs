//! The names by which one module's code refers to the types of another.

use std::collections::BTreeMap;

use crdsmith_model::{Api, Import, Side, TypeId};
use serde::{Deserialize, Serialize};

/// Where a type is and what it is called, in one language.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Export {
    /// Its folder, package or namespace.
    pub home: String,
    /// Its name as an input. Empty if the language has no type for it.
    pub input: String,
    /// Its name as an output.
    pub output: String,
    /// For a language without generic inputs and outputs, the types that wrap it.
    pub containers: Option<Containers>,
}

/// The names of the types that wrap another type, such as Go's `FooPtr`, `FooArray` and `FooMap`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Containers {
    /// An optional value.
    pub pointer: String,
    /// A list.
    pub array: String,
    /// A map with string keys.
    pub map: String,
}

impl Export {
    /// A type that has the same name on both sides.
    pub fn new(home: impl Into<String>, name: &str) -> Self {
        Self { home: home.into(), input: name.to_owned(), output: name.to_owned(), containers: None }
    }

    /// Its name on one side.
    pub fn name(&self, side: Side) -> &str {
        side.pick(&self.input, &self.output)
    }
}

/// What some modules export, or all that one module imports.
pub type Exports = BTreeMap<Import, Export>;

/// The types of `api` that other modules and versions use. `describe` gives the names of each.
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

//! Tells other packages what this package's types are called, and reads what they tell this package.

use crdsmith_emit::{Containers, Export, Exports, ModuleVersion, imported};
use crdsmith_model::{Api, TypeId};

use super::folders::import_alias;
use super::names;
use super::types::is_typed_as_struct;
use crate::lowered::{ImportedNames, ImportedType, Wrapper};

/// Settles the package's top-level names, and returns a function that gives the export of a type.
pub(crate) fn exporter<'a>(
    ModuleVersion { module, version, api }: ModuleVersion<'a>,
) -> impl Fn(TypeId) -> Export + 'a {
    // No name depends on the imports, and `lower::package` reports the warnings.
    let (names, _) = names::settle(api, imported_types(api, &Exports::new(), ""), &mut Vec::new());
    move |id| {
        let home = format!("{module}/{version}");
        if !is_typed_as_struct(api, id) {
            return Export::new(home, "");
        }
        let stem = |wrapper: Wrapper| names[id].stem(&[wrapper]).to_owned();
        let containers =
            Containers { pointer: stem(Wrapper::Pointer), array: stem(Wrapper::Array), map: stem(Wrapper::Map) };
        Export { containers: Some(containers), ..Export::new(home, &names[id].name) }
    }
}

/// How this package refers to each of `Api::imports`. `root` is the import path of the output folder.
pub(super) fn imported_types(api: &Api<'_>, exports: &Exports, root: &str) -> Vec<ImportedType> {
    let imported_type = |Export { home, input, containers, .. }| ImportedType {
        path: format!("{root}/kubernetes/{home}"),
        alias: import_alias(&home),
        names: containers.map(|containers| ImportedNames { plain: input, containers }),
    };
    imported(api, exports).into_iter().map(imported_type).collect()
}

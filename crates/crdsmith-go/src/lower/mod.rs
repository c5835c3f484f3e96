//! Lowers one version of a module to a [`GoPackage`]. Every name in the generated code is decided here.

mod containers;
mod exports;
mod fields;
mod files;
mod folders;
mod names;
mod resource;
pub(crate) mod types;
mod warnings;

use crdsmith_emit::{Exports, ModuleVersion, Warning};

pub(crate) use self::exports::exporter;
pub(crate) use self::folders::{module_folder, package_name};
use crate::lowered::{GoPackage, StructField, TypeDeclaration};

/// What imports between generated packages start with if the import path of the output folder is unknown.
const ASSUMED_ROOT: &str = "crds";

/// `root` is the import path of the output folder, if it is known.
pub(crate) fn package<'a>(
    ModuleVersion { module, version, api }: ModuleVersion<'a>,
    root: Option<&str>,
    imports: &Exports,
    warnings: &mut Vec<Warning>,
) -> GoPackage<'a> {
    let imports = exports::imported_types(api, imports, root.unwrap_or(ASSUMED_ROOT));
    let (names, resource_names) = names::settle(api, imports, warnings);
    if root.is_none() {
        warnings.extend(warnings::assumed_root(api, ASSUMED_ROOT));
    }
    warnings::add_for_keys(api, warnings);

    let mut fields: Vec<Vec<StructField<'a>>> = api.types().map(|_| Vec::new()).collect();
    let mut resources = Vec::with_capacity(api.resources.len());
    for (model, resource_names) in api.resources.iter().zip(resource_names) {
        let body_fields = fields::settle(api, &names, model.body, Some(&resource_names));
        resources.push(resource::lower(api, &names, model, resource_names, &body_fields));
        fields[model.body.index()] = body_fields;
    }
    let files = files::of_kinds(api, &names, resources);
    for declaration in files.iter().flat_map(|file| &file.declarations) {
        if let TypeDeclaration::Struct(id) = *declaration {
            fields[id.index()] = fields::settle(api, &names, id, None);
        }
    }

    let deep_collections = containers::deep_collections(&names);
    GoPackage {
        api,
        name: version,
        folder: format!("kubernetes/{module}/{version}"),
        names,
        fields,
        files,
        deep_collections,
    }
}

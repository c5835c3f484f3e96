//! Lowers one version of an API group to a [`VersionPackage`]. Every name in the generated code is decided here.

mod layout;
pub(crate) mod members;
mod names;
pub(crate) mod reserved;
mod resource;
mod types;

use crdsmith_emit::{Export, Exports, ModuleVersion, Warning};
use crdsmith_model::{Side, TypeId};

use self::layout::SideLayout;
pub(crate) use self::names::{folder_name, module_folder};
use crate::lowered::{ClassMember, VersionPackage};

/// `root` is the name of the top-level package.
pub(crate) fn package<'a>(
    root: &str,
    ModuleVersion { module, version, api }: ModuleVersion<'a>,
    imports: &Exports,
    warnings: &mut Vec<Warning>,
) -> VersionPackage<'a> {
    let (names, resource_names) = names::settle(api, imports, warnings);
    let layouts = Side::BOTH.map(|side| SideLayout::of(api, side));

    let mut resources = Vec::with_capacity(api.resources.len());
    for (model, resource_names) in api.resources.iter().zip(resource_names) {
        resources.push(resource::lower(api, model, resource_names, &layouts, warnings));
    }

    let mut members: Vec<Vec<ClassMember<'a>>> = api.types().map(|_| Vec::new()).collect();
    let [inputs, outputs] = layouts.map(|layout| types::lower(api, &names, layout, &mut members));
    VersionPackage { api, folder: format!("{root}/{module}/{version}"), names, members, resources, inputs, outputs }
}

/// Settles the names of classes, and returns a function that tells other versions and groups what a type is called.
pub(crate) fn exporter<'a>(
    ModuleVersion { module, version, api }: ModuleVersion<'a>,
) -> impl Fn(TypeId) -> Export + 'a {
    // No name depends on the imports, and `package` reports the warnings.
    let (names, _) = names::settle(api, &Exports::new(), &mut Vec::new());
    move |id| Export {
        home: format!("{module}.{version}"),
        input: names.of(id, Side::Input).to_owned(),
        output: names.of(id, Side::Output).to_owned(),
        containers: None,
    }
}

//! Settles the names of folders, of classes, and of the modules of resources.

use std::borrow::Cow;

use crdsmith_emit::{Claim, Export, Exports, Namespace, Scope, TypeNames, Warning, as_is, folder_identifier, imported};
use crdsmith_model::{Api, ModuleName, Role, Side, TypeId};

use super::reserved::{CAPITALISED_KEYWORDS, is_keyword};
use crate::lowered::{ClassNames, ImportedClass, types_package_name};

/// The names that belong to one resource.
pub(super) struct ResourceNames {
    pub class: String,
    pub args: String,
    /// The name of the resource's file, without `.py`.
    pub stem: String,
}

/// The folder of an API group. It must not hide what the top-level package exports itself.
pub(crate) fn module_folder(name: &ModuleName) -> String {
    let is_taken = matches!(&*name.to_lowercase(), "meta" | "provider") || &**name == "ProviderArgs";
    if is_taken { format!("{name}_") } else { folder_name(name) }
}

/// The name of a group or version, made legal for a folder and in an `import` statement.
pub(crate) fn folder_name(name: &str) -> String {
    folder_identifier(name, is_keyword)
}

/// The names of the version's types, and the names of each of `Api::resources`.
///
/// The class of a CRD's type always starts with the model's name for the Kind, even after a clash. The `__init__.py`
/// files rely on that prefix to find the class.
pub(super) fn settle<'a>(
    api: &'a Api<'a>,
    imports: &Exports,
    warnings: &mut Vec<Warning>,
) -> (ClassNames<'a>, Vec<ResourceNames>) {
    // A version's package exports resources, their arguments and the input types, so these share a scope.
    let mut exported = Namespace::new(api, Scope::new(&CAPITALISED_KEYWORDS), warnings);
    let classes = exported.resources(as_is);
    let input_ids = api.ranked_among(|named| named.is_input);
    let mut args = settle_args(&mut exported, api, &classes, &input_ids);
    let inputs = TypeNames::new(api, &input_ids, args.split_off(classes.len()));
    let outputs =
        Namespace::new(api, Scope::new(&CAPITALISED_KEYWORDS), warnings).types(|named| named.is_output, as_is);

    let mut files = Namespace::new(api, Scope::of_files(&[types_package_name(Side::Output)]), warnings);
    let stems = files.for_resources(&classes, str::to_owned, |class| format!("{class}_"));
    let mut resources = Vec::with_capacity(classes.len());
    for ((class, args), stem) in classes.into_iter().zip(args).zip(stems) {
        resources.push(ResourceNames { class: class.into(), args: args.into(), stem: stem.into() });
    }

    let imports = imported(api, imports).into_iter().map(imported_class).collect();
    (ClassNames { inputs, outputs, imports }, resources)
}

/// Settles the names that end in `Args`, in one round: first for each resource, then for each of `input_ids`.
fn settle_args<'a>(
    exported: &mut Namespace<'a, '_>,
    api: &'a Api<'a>,
    classes: &[Cow<'a, str>],
    input_ids: &[TypeId],
) -> Vec<Cow<'a, str>> {
    // A resource `Foo` takes `FooInitArgs`, because `FooArgs` is the type of an item of `FooList`.
    let suffix = |index: usize| if api.resources[index].role == Role::Plain { "InitArgs" } else { "Args" };
    let resource_claims = api
        .resources
        .iter()
        .zip(classes)
        .enumerate()
        .map(|(index, (resource, class))| (resource.body, Claim::new([class, suffix(index)].concat())));
    let type_claims = input_ids
        .iter()
        .map(|&id| (id, Claim { wish: [&api[id].name, "Args"].concat().into(), derived: &[("", "Dict")] }));
    let second_choice = |index: usize| match classes.get(index) {
        Some(class) => format!("{class}_{}", suffix(index)),
        None => api[input_ids[index - classes.len()]].second_name() + "Args",
    };
    exported.settle(resource_claims.chain(type_claims), second_choice)
}

/// The types of `core.v1` are reached as `core__v1_inputs__` and `core__v1_outputs__`. The two underscores at the end
/// keep these aliases apart from members and classes.
fn imported_class(export: Export) -> ImportedClass {
    let home = export.home.replace('.', "__");
    ImportedClass { export, inputs_alias: format!("{home}_inputs__"), outputs_alias: format!("{home}_outputs__") }
}

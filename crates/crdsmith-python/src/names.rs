//! Settles the names of modules, versions, classes and their files.

use std::borrow::Cow;

use crdsmith_emit::{Claim, Export, Exports, Namespace, Scope, Sink, TypeNames, as_is, folder_identifier, imported};
use crdsmith_model::{Api, ModuleName, Role, Side, TypeId};

use crate::syntax::is_keyword;

/// The keywords that start with a capital, as a class does.
const KEYWORDS: [&str; 3] = ["False", "None", "True"];

pub(crate) fn module(name: &ModuleName) -> String {
    let taken = matches!(&*name.to_lowercase(), "meta" | "provider") || &**name == "ProviderArgs";
    if taken { format!("{name}_") } else { folder(name) }
}

fn folder(name: &str) -> String {
    folder_identifier(name, is_keyword)
}

/// The package, inside a version's, that holds a side's types.
pub(crate) fn package(side: Side) -> &'static str {
    side.pick("_inputs", "outputs")
}

/// The module, inside a side's package, that holds all built-in types. They may hold each other in a circle.
pub(crate) const BUILT_IN: &str = "built_in";

/// What a module calls the [`BUILT_IN`] module of another version. No member or class ends in two underscores.
pub(crate) fn alias(home: &str, side: Side) -> String {
    format!("{}_{}__", home.replace('.', "__"), side.pick("inputs", "outputs"))
}

/// What each class that stands for a type adds to the type's name.
pub(crate) fn suffixes(side: Side) -> &'static [&'static str] {
    side.pick(&["", "Dict"], &[""])
}

pub(crate) struct ApiNames<'a> {
    pub version: String,
    /// `<package>/<module>/<version>`.
    pub folder: String,
    /// In the order of `Api::resources`.
    pub resources: Vec<ResourceNames>,
    /// In the order of `Api::imports`. Each has a name for each side.
    pub imports: Vec<Export>,
    /// By side, then by type.
    types: [TypeNames<'a>; 2],
}

pub(crate) struct ResourceNames {
    pub class: String,
    pub args: String,
    pub file: String,
}

impl<'a> ApiNames<'a> {
    pub fn settle(module_folder: &str, api: &'a Api<'a>, imports: &Exports, sink: &mut dyn Sink) -> Self {
        // A version exports resources, their arguments and the input types, so these share a scope.
        let mut exports = Namespace::new(api, Scope::new(&KEYWORDS), sink);
        let classes = exports.resources(as_is);
        let inputs = api.ranked_among(|named| named.is_input);
        let mut args = arguments(&mut exports, api, &classes, &inputs);
        let inputs = TypeNames::new(api, &inputs, args.split_off(classes.len()));
        let outputs = Namespace::new(api, Scope::new(&KEYWORDS), sink).types(|named| named.is_output, as_is);

        let mut modules = Namespace::new(api, Scope::of_files(&[package(Side::Output)]), sink);
        let files = modules.for_resources(&classes, str::to_owned, |class| format!("{class}_"));
        let resources = classes.into_iter().zip(args).zip(files).map(|((class, args), file)| ResourceNames {
            class: class.into(),
            args: args.into(),
            file: file.into(),
        });
        let version = folder(api.version);
        Self {
            folder: format!("{module_folder}/{version}"),
            version,
            resources: resources.collect(),
            imports: imported(api, imports),
            types: [inputs, outputs],
        }
    }

    /// The name of a type's class. A CRD's starts with the name that its Kind wishes for, by which the indexes find it.
    pub fn of(&self, id: TypeId, side: Side) -> &str {
        &self.types[side as usize][id]
    }
}

/// The names that end in `Args`: one for each resource, then one for each of `inputs`.
fn arguments<'a>(
    exports: &mut Namespace<'a, '_>,
    api: &'a Api<'a>,
    classes: &[Cow<'a, str>],
    inputs: &[TypeId],
) -> Vec<Cow<'a, str>> {
    let ids: Vec<_> = api.resources.iter().map(|resource| resource.body).chain(inputs.iter().copied()).collect();
    // `FooArgs` is the item of a `FooList`.
    let parts = |index: usize| match classes.get(index) {
        Some(class) if api[ids[index]].role == Role::Plain => [&**class, "InitArgs"],
        Some(class) => [&**class, "Args"],
        None => [&*api[ids[index]].name, "Args"],
    };
    let claim = |index| Claim {
        wish: parts(index).concat().into(),
        derived: if index < classes.len() { &[] } else { &[("", "Dict")] },
    };
    let second = |index: usize| {
        if index < classes.len() { parts(index).join("_") } else { api[ids[index]].second_name() + "Args" }
    };
    exports.settle(ids.iter().copied().zip((0..ids.len()).map(claim)), second)
}

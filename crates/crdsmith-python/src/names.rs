//! Settles the names of modules, versions, classes and their files.

use std::borrow::Cow;

use crdsmith_emit::{Claim, Fallback, Scope, Settled, Sink, is_windows_device, settle_types, warn_of_rename};
use crdsmith_model::{Api, ModuleName, NamedType, Role, TypeId};
use foldhash::HashMap;

use crate::syntax::is_keyword;

/// The keywords that start with a capital, as a class does.
const KEYWORDS: [&str; 3] = ["False", "None", "True"];

pub(crate) fn module(name: &ModuleName) -> String {
    let taken = matches!(&*name.to_lowercase(), "meta" | "provider") || &**name == "ProviderArgs";
    if taken { format!("{name}_") } else { folder(name) }
}

/// A name that serves as both a folder and an attribute.
fn folder(name: &str) -> String {
    let name = name.replace('-', "_");
    if name.starts_with(|first: char| first.is_ascii_digit()) {
        format!("_{name}")
    } else if is_keyword(&name) || is_windows_device(&name) {
        format!("{name}_")
    } else {
        name
    }
}

/// What a program gives to a resource, or what it gets back. Each side has its own classes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Input,
    Output,
}

impl Side {
    /// The package, inside a version's, that holds the side's types.
    pub fn package(self) -> &'static str {
        match self {
            Self::Input => "_inputs",
            Self::Output => "outputs",
        }
    }

    /// What each class that stands for a type adds to the type's name.
    pub fn suffixes(self) -> &'static [&'static str] {
        match self {
            Self::Input => &["", "Dict"],
            Self::Output => &[""],
        }
    }

    pub fn has(self, named: &NamedType<'_>) -> bool {
        match self {
            Self::Input => named.is_input,
            Self::Output => named.is_output,
        }
    }
}

pub(crate) struct ApiNames<'a> {
    pub version: String,
    /// `<package>/<module>/<version>`.
    pub folder: String,
    /// In the order of `Api::resources`.
    pub resources: Vec<ResourceNames>,
    /// By side, then by type.
    types: [Vec<Cow<'a, str>>; 2],
}

pub(crate) struct ResourceNames {
    pub class: String,
    pub args: String,
    pub file: String,
}

impl<'a> ApiNames<'a> {
    pub fn settle(module_folder: &str, api: &'a Api<'a>, sink: &mut dyn Sink) -> Self {
        let bodies: Vec<_> = api.resources.iter().map(|resource| resource.body).collect();
        let ranked = |side: Side| api.ranked().iter().copied().filter(|&id| side.has(&api[id])).collect::<Vec<_>>();
        let (inputs, outputs) = (ranked(Side::Input), ranked(Side::Output));

        // A version exports resources, their arguments and the input types, so these share a scope.
        let mut scope = Scope::new(&KEYWORDS);
        let classes = settle_types(&mut scope, api, &bodies, wish, sink);
        let mut args = arguments(&mut scope, api, &classes, &inputs, sink);
        let input_names = args.split_off(classes.len());
        let output_names = settle_types(&mut Scope::new(&KEYWORDS), api, &outputs, wish, sink);

        let claims = classes.iter().map(|class| Claim::new(class.name.clone())).collect();
        let files = Scope::of_files(&[Side::Output.package()]).settle(claims, |index| Fallback {
            second: format!("{}_", classes[index].name),
            identity: api.identity(bodies[index]),
        });
        let resources = classes.into_iter().zip(args).zip(files).map(|((class, args), file)| ResourceNames {
            class: class.name.into(),
            args: args.name.into(),
            file: file.name.into(),
        });
        let version = folder(api.version);
        Self {
            folder: format!("{module_folder}/{version}"),
            version,
            resources: resources.collect(),
            types: [by_type(api, &inputs, input_names), by_type(api, &outputs, output_names)],
        }
    }

    /// The name of a type's class. It starts with the name that its Kind wishes for, by which the indexes find it.
    pub fn of(&self, id: TypeId, side: Side) -> &str {
        &self.types[side as usize][id.index()]
    }
}

fn wish<'a>(named: &'a NamedType<'a>) -> Claim<'a> {
    Claim::new(&*named.name)
}

fn by_type<'a>(api: &Api<'_>, ids: &[TypeId], settled: Vec<Settled<'a>>) -> Vec<Cow<'a, str>> {
    let mut names = vec![Cow::Borrowed(""); api.types().len()];
    for (id, Settled { name, .. }) in ids.iter().zip(settled) {
        names[id.index()] = name;
    }
    names
}

/// The names that end in `Args`: one for each resource, then one for each of `inputs`.
fn arguments<'a>(
    scope: &mut Scope<'a>,
    api: &'a Api<'a>,
    classes: &[Settled<'a>],
    inputs: &[TypeId],
    sink: &mut dyn Sink,
) -> Vec<Settled<'a>> {
    let ids: Vec<_> = api.resources.iter().map(|resource| resource.body).chain(inputs.iter().copied()).collect();
    // `FooArgs` is the item of a `FooList`.
    let parts = |index: usize| match classes.get(index) {
        Some(class) if api[ids[index]].role == Role::Plain => [&*class.name, "InitArgs"],
        Some(class) => [&*class.name, "Args"],
        None => [&*api[ids[index]].name, "Args"],
    };
    let claim = |index| Claim {
        wish: parts(index).concat().into(),
        derived: if index < classes.len() { &[] } else { &[("", "Dict")] },
    };
    let settled = scope.settle((0..ids.len()).map(claim).collect(), |index| {
        let second =
            if index < classes.len() { parts(index).join("_") } else { api[ids[index]].second_name() + "Args" };
        Fallback { second, identity: api.identity(ids[index]) }
    });

    let class_indexes: HashMap<_, _> = classes.iter().enumerate().map(|(index, class)| (&*class.name, index)).collect();
    for (index, Settled { name, lost_to }) in settled.iter().enumerate() {
        let [stem, suffix] = parts(index);
        if name.strip_prefix(stem) != Some(suffix) {
            let wish = [stem, suffix].concat();
            let class = |name: &str| class_indexes.get(name).copied();
            if let Some(winner) = lost_to.or_else(|| class(&wish)).or_else(|| class(&format!("{wish}Dict"))) {
                warn_of_rename(sink, api[ids[index]].gvk, api[ids[winner]].gvk, &wish, name);
            }
        }
    }
    settled
}

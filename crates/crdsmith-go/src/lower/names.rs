//! Settles the names that a package declares at its top level.
//!
//! Go has one scope for all of them. Where two things want the same name, the earlier in this list gets it: resources,
//! the functions and types that come with a resource, structs, enums, containers, and the constants of enums.

use crdsmith_emit::{Claim, Fallback, Namespace, Scope, Warning, as_is, constant_names};
use crdsmith_model::{Api, TypeId};

use super::containers::{self, CONTAINER_SUFFIXES};
use crate::lowered::{ImportedType, PackageNames, ResourceNames, TypeIdentifiers};

/// The names that are reserved together with another name, each as a prefix and a suffix for that name.
pub(super) type DerivedNames = &'static [(&'static str, &'static str)];

const TYPE_SUFFIXES: DerivedNames = &[("", "Args"), ("", "Input"), ("", "Output")];

/// A function or type that comes with every resource, named by a prefix or a suffix for the resource's name.
struct Companion {
    prefix: &'static str,
    suffix: &'static str,
    derived: DerivedNames,
}

/// In the order of the fields of [`ResourceNames`].
const COMPANIONS: [Companion; 8] = [
    Companion { prefix: "New", suffix: "", derived: &[] },
    Companion { prefix: "Get", suffix: "", derived: &[] },
    Companion { prefix: "", suffix: "Args", derived: &[] },
    Companion { prefix: "", suffix: "State", derived: &[] },
    Companion { prefix: "", suffix: "Input", derived: &[] },
    Companion { prefix: "", suffix: "Output", derived: &[] },
    Companion { prefix: "", suffix: "Array", derived: CONTAINER_SUFFIXES },
    Companion { prefix: "", suffix: "Map", derived: CONTAINER_SUFFIXES },
];

/// The names of the package's types, and the names of each of `Api::resources`.
pub(super) fn settle<'a>(
    api: &'a Api<'a>,
    imports: Vec<ImportedType>,
    warnings: &mut Vec<Warning>,
) -> (PackageNames<'a>, Vec<ResourceNames>) {
    // A first round makes the model's names distinct from each other. Every Go name is then built from those.
    let distinct_names = Namespace::new(api, Scope::new(&[]), warnings).types(|_| true, as_is).into_vec();
    let types = distinct_names
        .into_iter()
        .zip(api.declarations(|_| true))
        .map(|(name, declaration)| TypeIdentifiers { name, declaration, containers: Vec::new(), constants: Vec::new() })
        .collect();
    let mut names = PackageNames { types, deep_stems: Default::default(), imports };

    let mut namespace = Namespace::new(api, Scope::new(&[]), warnings);
    let resources = name_resources(api, &names, &mut namespace);
    name_types(api, &mut names, &mut namespace);
    let mut scope = containers::settle(api, &mut names, namespace);
    name_constants(api, &mut names, &mut scope);
    (names, resources)
}

fn name_resources<'a>(
    api: &'a Api<'a>,
    names: &PackageNames<'a>,
    namespace: &mut Namespace<'a, '_>,
) -> Vec<ResourceNames> {
    let resources = &api.resources;
    let claims = resources.iter().map(|resource| (resource.body, Claim::new(names[resource.body].name.clone())));
    let classes = namespace.settle(claims, |index| format!("{}_", names[resources[index].body].name));

    let claims = resources.iter().zip(&classes).flat_map(|(resource, class)| {
        COMPANIONS.map(|Companion { prefix, suffix, derived }| {
            (resource.body, Claim { wish: [prefix, class, suffix].concat().into(), derived })
        })
    });
    // If `NewFoo` or `FooArgs` is taken, the next choice is `New_Foo` or `Foo_Args`.
    let second_choice = |index: usize| {
        let class = &classes[index / COMPANIONS.len()];
        let Companion { prefix, suffix, .. } = COMPANIONS[index % COMPANIONS.len()];
        if prefix.is_empty() { format!("{class}_{suffix}") } else { format!("{prefix}_{class}") }
    };
    let mut companion_names = namespace.settle(claims, second_choice).into_iter();

    let mut all = Vec::with_capacity(classes.len());
    for class in classes {
        let [constructor, getter, args, state, input, output, array, map] =
            COMPANIONS.map(|_| companion_names.next().unwrap_or_default().into_owned());
        all.push(ResourceNames { class: class.into(), constructor, getter, args, state, input, output, array, map });
    }
    all
}

/// Follows crd2pulumi: a type whose name is taken gets the suffix `Type`. The body of a resource `Foo` is always
/// `FooType`, since the resource has the plain name, and is `FooTyp` if that is taken too.
fn name_types<'a>(api: &'a Api<'a>, names: &mut PackageNames<'a>, namespace: &mut Namespace<'a, '_>) {
    let claims = api.ranked().iter().map(|&id| {
        let name = &names[id].name;
        let wish = if api[id].is_body { format!("{name}Type").into() } else { name.clone() };
        (id, Claim { wish, derived: TYPE_SUFFIXES })
    });
    let second_choice = |index: usize| {
        let id = api.ranked()[index];
        [&*names[id].name, if api[id].is_body { "Typ" } else { "Type" }].concat()
    };
    for (id, name) in api.ranked().iter().zip(namespace.settle(claims, second_choice)) {
        names.types[id.index()].name = name;
    }
}

/// A constant starts with the name of its type: `WidgetSpecColourRed`, or `WidgetSpecColour_Red` if that is taken.
fn name_constants<'a>(api: &Api<'_>, names: &mut PackageNames<'a>, scope: &mut Scope<'a>) {
    let mut constants: Vec<(TypeId, String)> = Vec::new();
    for &id in api.ranked() {
        if let Some(choices) = &api[id].choices {
            constants.extend(constant_names(&choices.values, &[]).into_iter().map(|value_name| (id, value_name)));
        }
    }
    let claims = constants.iter().map(|(id, value_name)| Claim::new([&*names[*id].name, value_name].concat()));
    let settled = scope.settle(claims.collect(), |index| {
        let (id, value_name) = &constants[index];
        Fallback {
            second: format!("{}_{value_name}", names[*id].name),
            identity: format!("{}\0{value_name}", api.identity(*id)),
        }
    });
    for ((id, _), settled) in constants.iter().zip(settled) {
        names.types[id.index()].constants.push(settled.name.into());
    }
}

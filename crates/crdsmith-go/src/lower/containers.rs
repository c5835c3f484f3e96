//! Finds the pointers, lists and maps that a package needs an input and an output for, and names them.

use std::collections::{BTreeMap, BTreeSet};

use crdsmith_emit::{Claim, Fallback, Namespace, Scope};
use crdsmith_model::{Api, Type, TypeId};

use super::names::DerivedNames;
use super::types::{BaseType, DEEPEST_IN_PULUMI_SDK, GoType};
use crate::lowered::{Container, DeepCollection, PackageNames, Scalar, Wrapper, wrapped_stem};

pub(super) const CONTAINER_SUFFIXES: DerivedNames = &[("", "Input"), ("", "Output")];
const DEEP_COLLECTION_SUFFIXES: DerivedNames = &[("", "Input"), ("", "Output"), ("", "Value")];

/// A scalar and the wrappers around it, from the inside out.
type WrappedScalar = (Scalar, Vec<Wrapper>);

/// Where a container is: its type, and its index among that type's containers.
#[derive(Clone, Copy)]
struct ContainerId {
    owner: TypeId,
    index: usize,
}

/// Adds every container to `names`. Returns the package's scope, for the names that are settled after containers.
pub(super) fn settle<'a>(
    api: &'a Api<'a>,
    names: &mut PackageNames<'a>,
    mut namespace: Namespace<'a, '_>,
) -> Scope<'a> {
    let (containers, deep_scalars) = collect(api, names);

    let wrappers_of = |id: ContainerId| &names[id.owner].containers[id.index].wrappers;
    let claims = containers.iter().map(|&id| {
        let wish = wrapped_stem(&names[id.owner].name, wrappers_of(id));
        (id.owner, Claim { wish: wish.into(), derived: CONTAINER_SUFFIXES })
    });
    // If `FooArray` is taken, the next choice is `Foo_Array`.
    let second_choice = |index: usize| {
        let id = containers[index];
        wrapped_stem(&format!("{}_", names[id.owner].name), wrappers_of(id))
    };
    for (id, stem) in containers.iter().zip(namespace.settle(claims, second_choice)) {
        names.types[id.owner.index()].containers[id.index].stem = stem.into();
    }

    let mut scope = namespace.into_scope();
    names.deep_stems = name_deep_scalars(deep_scalars, &mut scope);
    scope
}

/// Adds the containers to `names`, still unnamed, and lists them in the order in which they choose names. Also lists
/// the scalars that are nested too deeply for Pulumi's SDK.
fn collect(api: &Api<'_>, names: &mut PackageNames<'_>) -> (Vec<ContainerId>, BTreeSet<WrappedScalar>) {
    let mut containers = Vec::new();
    let mut deep_scalars = BTreeSet::new();
    let fields = api.ranked().iter().flat_map(|&id| &api[id].fields);
    for field in fields.filter(|field| may_need_container(&field.ty)) {
        // A required field counts as optional here, because it is read as a pointer from a pointer to its struct.
        let GoType { base, wrappers } = GoType::of(api, names, &field.ty, true);
        for depth in 1..=wrappers.len() {
            match base {
                BaseType::Named(id) => containers.extend(add(names, id, &wrappers[..depth])),
                BaseType::Scalar(scalar) if depth > DEEPEST_IN_PULUMI_SDK => {
                    deep_scalars.insert((scalar, wrappers[..depth].to_vec()));
                }
                _ => {}
            }
        }
    }

    // A package cannot know how other packages use its types, so it offers each single wrapper.
    for (id, _) in api.types().filter(|(_, named)| named.is_exported) {
        for wrapper in [Wrapper::Pointer, Wrapper::Array, Wrapper::Map] {
            containers.extend(add(names, id, &[wrapper]));
        }
    }

    // The container of an alias is an alias too, so the declared type needs that container as well.
    let mut for_aliases = Vec::new();
    for id in &containers {
        let owner = &names[id.owner];
        let (declaration, wrappers) = (owner.declaration, owner.containers[id.index].wrappers.clone());
        for_aliases.extend(add(names, declaration, &wrappers));
    }
    containers.extend(for_aliases);
    (containers, deep_scalars)
}

/// A quick test that skips most fields: a lone scalar or a type of another package needs no container here.
fn may_need_container(ty: &Type) -> bool {
    matches!(ty, Type::List(_) | Type::Map(_) | Type::Nullable(_)) || ty.named().is_some() || ty.named_enum().is_some()
}

/// Gives `owner` a container with these wrappers. Returns `None` if `owner` has that container already.
fn add(names: &mut PackageNames<'_>, owner: TypeId, wrappers: &[Wrapper]) -> Option<ContainerId> {
    if names[owner].container(wrappers).is_some() {
        return None;
    }
    let containers = &mut names.types[owner.index()].containers;
    containers.push(Container { wrappers: wrappers.to_vec(), stem: String::new() });
    Some(ContainerId { owner, index: containers.len() - 1 })
}

/// Continues the convention of Pulumi's SDK: `[][][][]string` has the stem `StringArrayArrayArrayArray`.
fn name_deep_scalars(scalars: BTreeSet<WrappedScalar>, scope: &mut Scope<'_>) -> BTreeMap<WrappedScalar, String> {
    let wishes: Vec<String> = scalars
        .iter()
        .map(|(scalar, wrappers)| wrapped_stem(scalar.pulumi_stem().trim_start_matches("pulumi."), wrappers))
        .collect();
    let claims = wishes.iter().map(|wish| Claim { wish: wish.clone().into(), derived: DEEP_COLLECTION_SUFFIXES });
    let fallback = |index: usize| Fallback { second: format!("{}_", wishes[index]), identity: wishes[index].clone() };
    let stems = scope.settle(claims.collect(), fallback).into_iter().map(|settled| settled.name.into());
    scalars.into_iter().zip(stems).collect()
}

/// The declarations for [`PackageNames::deep_stems`].
pub(super) fn deep_collections(names: &PackageNames<'_>) -> Vec<DeepCollection> {
    let mut collections = Vec::new();
    for (scalar, wrappers) in names.deep_stems.keys() {
        let spell =
            |wrappers: &[Wrapper]| GoType { base: BaseType::Scalar(*scalar), wrappers: wrappers.to_vec() }.spell(names);
        if let Some((&wrapper, inner)) = wrappers.split_last() {
            collections.push(DeepCollection { ty: spell(wrappers), wrapper, element: spell(inner) });
        }
    }
    collections
}

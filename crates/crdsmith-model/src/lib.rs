//! Turns the definitions of one module into a table of resources and named types that serves every language.
//!
//! The model mentions no language. It gives each thing the name that crd2pulumi would, as a wish: names can clash
//! here, and each emitter settles them in the order of [`Api::ranked`]. A model depends on the set of its
//! definitions, never on their order.

mod api;
mod enums;
mod modules;
pub mod naming;
mod reach;
mod resources;
mod shapes;
mod types;

use std::collections::BTreeMap;

pub use api::{Api, Doc, Field, Meta, NamedType, Resource, Role, ShapeId, Side, Type, TypeId};
use crdsmith_schema::Definition;
pub use crdsmith_schema::{Fact, Group, Gvk, Keyword, Kind, Version};
pub use enums::{Enum, Literal};
pub use modules::{Assignment, Clash, ModuleName, assign_modules};

/// Changes whenever this crate's sources do.
pub const FINGERPRINT: &str = env!("CRDSMITH_FINGERPRINT");

/// What shapes a model, beside its definitions.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Options {
    /// Give each Kind a Patch resource, and each type a twin for it.
    pub patch: bool,
    /// Give each Kind a List resource.
    pub list: bool,
    /// Give equal types one [`ShapeId`].
    pub share: bool,
    /// Make required fields required and enums enums, and type what is declared beside unknown fields.
    pub strict: bool,
    /// Packages whose tokens each resource is also aliased from.
    pub alias_packages: Vec<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self { patch: true, list: true, share: true, strict: false, alias_packages: Vec::new() }
    }
}

/// A definition that belongs to a module.
#[derive(Clone, Copy, Debug)]
pub struct Member<'a> {
    /// The definition.
    pub definition: &'a Definition,
    /// The Kind's other versions in the same group, sorted.
    pub other_versions: &'a [Version],
}

/// One group, or the few that share a name.
#[derive(Debug)]
pub struct Module<'a> {
    /// One for each version, sorted.
    pub apis: Vec<Api<'a>>,
}

impl<'a> Module<'a> {
    /// Builds the model. No two members may have the same version and Kind.
    pub fn build(members: impl IntoIterator<Item = Member<'a>>, options: &Options) -> Self {
        let mut versions = BTreeMap::<&Version, BTreeMap<&Kind, Member<'a>>>::new();
        for member in members {
            let Gvk { version, kind, .. } = &member.definition.gvk;
            versions.entry(version).or_default().insert(kind, member);
        }
        let apis = versions.into_iter().map(|(version, members)| {
            let mut table = types::Table::new(options);
            let resources: Vec<_> =
                members.into_values().flat_map(|member| resources::of(member, &mut table, options)).collect();
            Api::new(version, options.strict, resources, table.finish())
        });
        Self { apis: apis.collect() }
    }
}

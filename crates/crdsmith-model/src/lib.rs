//! Turns the definitions of one module into a table of resources and named types that serves every language.
//!
//! The model mentions no language. It gives each thing the name that crd2pulumi would, as a wish: names can clash
//! here, and each emitter settles them in the order of [`Api::ranked`]. A model depends on the set of its
//! definitions, never on their order.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)] // No file access: see clippy.toml.

mod api;
mod enums;
mod modules;
pub mod naming;
mod options;
mod reach;
mod references;
mod resources;
mod shapes;
mod types;

use std::collections::BTreeMap;

pub use api::{Api, Doc, Field, Import, Meta, NamedType, Resource, Role, ShapeId, Side, Type, TypeId};
use crdsmith_schema::{Definition, Form};
pub use crdsmith_schema::{Fact, Group, Gvk, Keyword, Kind, Version};
pub use enums::{Enum, Literal};
pub use modules::{Assignment, Clash, ModuleName, assign_modules};
pub use options::Options;

/// Changes whenever this crate's sources do.
pub const FINGERPRINT: &str = env!("CRDSMITH_FINGERPRINT");

/// A definition that belongs to a module.
#[derive(Clone, Copy, Debug)]
pub struct Member<'a> {
    /// The definition.
    pub definition: &'a Definition,
    /// How it stands to the package's other definitions.
    pub links: &'a Links,
}

/// How a definition stands to the others of its package.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Links {
    /// What its objects may have been before, sorted.
    pub aliases: Vec<Gvk>,
    /// The types of other modules and versions that it may use, sorted. Any other is free-form to it.
    pub imports: Vec<Gvk>,
    /// Whether it is there only because others hold it, and so has no resource.
    pub is_only_held: bool,
    /// Whether another definition holds it.
    pub is_held: bool,
    /// Whether one in another module or version does.
    pub is_exported: bool,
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
        let mut versions = BTreeMap::<&Version, BTreeMap<(bool, &Kind), Member<'a>>>::new();
        for member in members {
            let Definition { gvk: Gvk { version, kind, .. }, form, .. } = member.definition;
            versions.entry(version).or_default().insert((*form != Form::Crd, kind), member);
        }
        let apis = versions.into_iter().map(|(version, members)| {
            let mut table = types::Table::new(options);
            let resources: Vec<_> =
                members.into_values().flat_map(|member| resources::of(member, &mut table, options)).collect();
            let (types, imports) = table.finish();
            Api::new(version, options.strict, resources, types, imports)
        });
        Self { apis: apis.collect() }
    }
}

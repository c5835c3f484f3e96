//! Turns the definitions of one module into a table of resources and named types that serves every language.
//!
//! The model mentions no language. It gives each thing the name that crd2pulumi would, as a wish: names can clash
//! here, and each emitter settles them in the order of [`Api::ranked`]. A model depends on the set of its
//! definitions, never on their order.
//!
//! | Term | Meaning |
//! |---|---|
//! | wish | The name that a thing has unless another thing takes it first. |
//! | body | The type of a whole Kubernetes object, whose fields are a resource's properties. |
//! | twin | The copy of a type that a Patch resource uses, in which nothing is required: `FooSpecPatch`. |
//! | plain type | A type as the schema declares it, as opposed to its twin: `FooSpec`. |
//! | shape | A type's fields, without its name. Of types with one shape, all but one can be aliases. |

#![deny(clippy::disallowed_methods, clippy::disallowed_types)] // No file access: see clippy.toml.

mod api;
mod crd2pulumi;
mod enums;
mod field;
mod implied;
mod module_rules;
mod modules;
pub mod naming;
mod options;
mod reach;
mod references;
mod resources;
mod shapes;
mod table;

use std::collections::BTreeMap;

pub use api::{Api, Import, NamedType, Resource, Role, ShapeId, Side, TypeId};
use crdsmith_schema::{Definition, Form};
pub use crdsmith_schema::{Fact, Group, Gvk, Keyword, Kind, Version};
pub use enums::{Enum, Literal};
pub use field::{Doc, Field, Meta, Type};
pub use module_rules::ModuleRules;
pub use modules::{Assignment, Clash, ModuleName, assign_modules};
pub use options::Options;

/// Changes whenever this crate's sources do.
pub const FINGERPRINT: &str = env!("CRDSMITH_FINGERPRINT");

/// A definition that belongs to a module.
#[derive(Clone, Copy, Debug)]
pub struct Member<'a> {
    /// The definition.
    pub definition: &'a Definition,
    /// Its relations to the package's other definitions.
    pub links: &'a Links,
}

/// The relations between a definition and the others of its package.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Links {
    /// The other versions and groups of its Kind, from which a resource may have been moved. Sorted.
    pub aliases: Vec<Gvk>,
    /// The types of other modules and versions that it may use, sorted. A `$ref` to any other type
    /// becomes a free-form map.
    pub imports: Vec<Gvk>,
    /// Whether it is there only as the target of other definitions' `$ref`s, and so has no resource.
    pub is_only_referenced: bool,
    /// Whether another definition has a `$ref` to it.
    pub is_referenced: bool,
    /// Whether a definition of another module or version has a `$ref` to it.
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
            let mut table = table::Table::new(options);
            let resources: Vec<_> =
                members.into_values().flat_map(|member| resources::of(member, &mut table, options)).collect();
            let (types, imports) = table.finish();
            Api::new(version, options.strict, resources, types, imports)
        });
        Self { apis: apis.collect() }
    }
}

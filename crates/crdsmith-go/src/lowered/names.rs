//! The names that a package declares at its top level, and the names that it uses from other generated packages.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Index;

use crdsmith_emit::Containers;
use crdsmith_model::TypeId;

use super::{Scalar, Wrapper};

/// The names of a package's types.
pub(crate) struct PackageNames<'a> {
    /// By [`TypeId::index`].
    pub types: Vec<TypeIdentifiers<'a>>,
    /// The stem of each list or map of scalars that Pulumi's SDK lacks, by its scalar and its wrappers.
    pub deep_stems: BTreeMap<(Scalar, Vec<Wrapper>), String>,
    /// In the order of `Api::imports`.
    pub imports: Vec<ImportedType>,
}

impl<'a> Index<TypeId> for PackageNames<'a> {
    type Output = TypeIdentifiers<'a>;

    fn index(&self, id: TypeId) -> &TypeIdentifiers<'a> {
        &self.types[id.index()]
    }
}

/// The names that belong to one struct or enum.
pub(crate) struct TypeIdentifiers<'a> {
    /// The plain type, such as `Foo`. `FooArgs`, `FooInput` and `FooOutput` are reserved with it.
    pub name: Cow<'a, str>,
    /// The type that this type is an alias of. For a type that is declared in full, its own id.
    pub declaration: TypeId,
    /// An inner container comes before the container around it: `FooArray`, then `FooArrayMap`.
    pub containers: Vec<Container>,
    /// The constants of an enum, in the order of its values.
    pub constants: Vec<String>,
}

impl TypeIdentifiers<'_> {
    /// The container with exactly these wrappers, if the package has it.
    pub fn container(&self, wrappers: &[Wrapper]) -> Option<&Container> {
        self.containers.iter().find(|container| container.wrappers == wrappers)
    }

    /// What precedes `Input` and `Output` for this type inside `wrappers`. Without wrappers, that is the type's name.
    pub fn stem(&self, wrappers: &[Wrapper]) -> &str {
        self.container(wrappers).map_or(&self.name, |container| &container.stem)
    }
}

/// A pointer to, list of or map of a named type or another container. Pulumi needs an input and an output for each.
pub(crate) struct Container {
    /// From the inside out.
    pub wrappers: Vec<Wrapper>,
    /// What precedes `Input` and `Output`, such as `FooArray`.
    pub stem: String,
}

impl Container {
    pub fn is_pointer(&self) -> bool {
        self.wrappers == [Wrapper::Pointer]
    }
}

/// The names that belong to one resource. The examples are for a Kind `Foo`.
pub(crate) struct ResourceNames {
    /// `Foo`
    pub class: String,
    /// `NewFoo`
    pub constructor: String,
    /// `GetFoo`
    pub getter: String,
    /// `FooArgs`
    pub args: String,
    /// `FooState`
    pub state: String,
    /// `FooInput`
    pub input: String,
    /// `FooOutput`
    pub output: String,
    /// `FooArray`
    pub array: String,
    /// `FooMap`
    pub map: String,
}

/// A type of another generated package.
pub(crate) struct ImportedType {
    /// The import path of that package.
    pub path: String,
    /// What this package calls that package, such as `core_v1`.
    pub alias: String,
    /// `None` if the type has no struct, and is untyped.
    pub names: Option<ImportedNames>,
}

/// The names of an imported struct and of its containers, without the package.
pub(crate) struct ImportedNames {
    pub plain: String,
    pub containers: Containers,
}

//! One version of an API group as a Python package, with every name decided.
//!
//! `lower` builds this value. `print` and `symbols` only read it. In this crate, a *module* is a Python file.
//!
//! A member's type stays a tree of the model's whose objects are looked up in [`ClassNames`]. It is written in up to
//! four forms, which would take much memory to hold as text.

mod external;

use std::borrow::Cow;

use crdsmith_emit::{Export, TypeNames};
use crdsmith_model::{Api, Field, Resource, Side, TypeId};

pub(crate) use self::external::{ExternalName, ExternalNames};

/// The module that holds all built-in types of one side of a version. They stay together because they can refer to
/// each other in a circle.
pub(crate) const BUILT_IN_MODULE: &str = "built_in";

/// The package, inside a version's package, that holds the types of one side.
pub(crate) fn types_package_name(side: Side) -> &'static str {
    side.pick("_inputs", "outputs")
}

/// The suffix of each class that stands for a type: an input is both `FooArgs` and `FooArgsDict`.
pub(crate) fn class_suffixes(side: Side) -> &'static [&'static str] {
    side.pick(&["", "Dict"], &[""])
}

/// The package of one version, such as `pulumi_crds.stable.v1`.
pub(crate) struct VersionPackage<'a> {
    /// The model, for descriptions and types.
    pub api: &'a Api<'a>,
    /// Relative to the output folder, such as `pulumi_crds/stable/v1`.
    pub folder: String,
    pub names: ClassNames<'a>,
    /// The members of each type, by [`TypeId::index`]. A type that is only ever an alias has no members here.
    pub members: Vec<Vec<ClassMember<'a>>>,
    /// In the order of `Api::resources`.
    pub resources: Vec<ResourceModule<'a>>,
    pub inputs: TypesPackage<'a>,
    pub outputs: TypesPackage<'a>,
}

/// The names by which annotations refer to object types.
pub(crate) struct ClassNames<'a> {
    pub inputs: TypeNames<'a>,
    pub outputs: TypeNames<'a>,
    /// In the order of `Api::imports`.
    pub imports: Vec<ImportedClass>,
}

impl ClassNames<'_> {
    /// The class of a type on one side, such as `FooSpecArgs` or `FooSpec`.
    pub fn of(&self, id: TypeId, side: Side) -> &str {
        &side.pick(&self.inputs, &self.outputs)[id]
    }
}

/// A built-in type of another version or group.
pub(crate) struct ImportedClass {
    pub export: Export,
    /// What modules here call the [`BUILT_IN_MODULE`] that has the input class.
    pub inputs_alias: String,
    /// The same for the output class.
    pub outputs_alias: String,
}

/// A property, as a member of a class. A class lists its required members first, as Pulumi demands.
pub(crate) struct ClassMember<'a> {
    pub name: Cow<'a, str>,
    pub field: &'a Field<'a>,
}

/// The module of one resource, which declares the resource's class and the class of its arguments.
pub(crate) struct ResourceModule<'a> {
    pub model: &'a Resource<'a>,
    /// The file's name without `.py`.
    pub stem: String,
    pub class: String,
    pub args: String,
    /// Both classes use the same names, because Pulumi matches inputs to outputs by name.
    pub members: Vec<ResourceMember<'a>>,
    /// The module in `_inputs` that has the types of the resource's Kind.
    pub inputs_module: String,
    /// The same in `outputs`.
    pub outputs_module: String,
    /// The external names that this module uses in their private spelling.
    pub shadowed: ExternalNames,
}

/// A root property of a resource.
pub(crate) struct ResourceMember<'a> {
    pub member: ClassMember<'a>,
    /// Set if the constructor cannot take the member under the member's name, such as `opts_` for `opts`.
    pub renamed_keyword: Option<&'static str>,
    /// False for `id` and `urn`, which every resource has already.
    pub has_output: bool,
    /// Whether the output may be `None`.
    pub is_optional_output: bool,
}

/// The package `_inputs` or `outputs` of a version.
pub(crate) struct TypesPackage<'a> {
    pub side: Side,
    /// A module for each Kind, then the modules that Kinds share. A module without content is not written.
    pub modules: Vec<TypesModule<'a>>,
    /// By [`TypeId::index`], the type whose classes a type uses: itself, or the type that it is an alias of.
    pub declarations: Vec<TypeId>,
}

/// A module that declares input or output types.
pub(crate) struct TypesModule<'a> {
    /// The file's name without `.py`.
    pub stem: String,
    /// The Kinds that load the module, as its docstring lists them.
    pub kinds: Vec<&'a str>,
    /// What all exported names start with. An `__init__.py` finds the module of a name by this prefix.
    pub prefix: &'a str,
    pub imports: Vec<SiblingImport>,
    /// The types that are declared in full.
    pub classes: Vec<DeclaredClass<'a>>,
    /// All types of the module's Kind, whether declared here, imported or aliases. A shared module exports nothing.
    pub exported: Vec<TypeId>,
    /// The external names that this module uses in their private spelling.
    pub shadowed: ExternalNames,
}

/// The types that a module imports from another module of the same package.
pub(crate) struct SiblingImport {
    pub stem: String,
    /// Sorted by name.
    pub types: Vec<TypeId>,
}

/// A type that is declared in full. Its members are in [`VersionPackage::members`].
pub(crate) struct DeclaredClass<'a> {
    pub id: TypeId,
    /// Empty if an alias of the type has a different description.
    pub description: &'a str,
}

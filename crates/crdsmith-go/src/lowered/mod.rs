//! One version of a module as a Go package, with every name and type decided.
//!
//! `lower` builds this value. `print` and `symbols` only read it.

mod names;
mod types;

use std::collections::BTreeMap;

use crdsmith_model::{Api, Enum, Field, NamedType, Resource, TypeId};

pub(crate) use self::names::{Container, ImportedNames, ImportedType, PackageNames, ResourceNames, TypeIdentifiers};
pub(crate) use self::types::{Scalar, TypeSpelling, Wrapper, wrapped_stem, wrapped_type};

/// The folder with aliases for the official SDK's metadata types. No module may have this name.
pub(crate) const META_FOLDER: &str = "meta";
/// The file that every package has in addition to the files of its Kinds, without `.go`.
pub(crate) const SUPPORT_FILE: &str = "pulumiSupport";
/// The method that turns an object's arguments into a map, so that a program can add undeclared keys.
pub(crate) const WITH_METHOD: &str = "With";

/// The Go package of one module and version.
pub(crate) struct GoPackage<'a> {
    /// The model, for descriptions and values.
    pub api: &'a Api<'a>,
    /// The name in the package clause, such as `v1`.
    pub name: &'a str,
    /// Relative to the output folder, such as `kubernetes/stable/v1`.
    pub folder: String,
    /// Everything that is declared at the top level of the package.
    pub names: PackageNames<'a>,
    /// The fields of each struct, by [`TypeId::index`] and sorted by key. Aliases and enums have no fields.
    pub fields: Vec<Vec<StructField<'a>>>,
    /// One file for each Kind, sorted by Kind.
    pub files: Vec<KindFile<'a>>,
    /// The lists and maps of scalars that the support file declares.
    pub deep_collections: Vec<DeepCollection>,
}

/// The file of one Kind.
#[derive(Default)]
pub(crate) struct KindFile<'a> {
    /// The file's name without `.go`.
    pub stem: String,
    /// The path of each import outside the standard library, with its alias if it needs an alias.
    pub imports: BTreeMap<String, Option<String>>,
    /// The Kind's resource, List and Patch.
    pub resources: Vec<GoResource<'a>>,
    /// The nested types that are declared in full.
    pub declarations: Vec<TypeDeclaration<'a>>,
    /// The nested types that have the same shape as a declared type, and are aliases of that type.
    pub aliases: Vec<TypeId>,
}

/// A type that is declared in full.
pub(crate) enum TypeDeclaration<'a> {
    /// A struct, whose fields are in [`GoPackage::fields`].
    Struct(TypeId),
    /// A type with constants. `underlying` is `string`, `int` or `float64`.
    Enum { id: TypeId, choices: &'a Enum, underlying: String },
}

/// A resource. Its arguments are the fields of its body that are not `output_only`.
pub(crate) struct GoResource<'a> {
    pub model: &'a Resource<'a>,
    pub names: ResourceNames,
    /// The fields of the resource's own struct.
    pub outputs: Vec<ResourceOutput>,
    /// The field for root keys that have no field of their own, if the schema allows such keys.
    pub other_properties: Option<String>,
}

/// A root property that a program can read from a resource.
pub(crate) struct ResourceOutput {
    /// The index of the property among the fields of the resource's body.
    pub field_index: usize,
    pub is_optional: bool,
    pub ty: TypeSpelling,
}

/// A property, as a field of a plain struct and of the matching `Args` struct.
pub(crate) struct StructField<'a> {
    pub model: &'a Field<'a>,
    pub name: String,
    pub ty: TypeSpelling,
    /// Set if the field is required and the package has a pointer to the struct. A field that is read through a
    /// pointer may be nil, so it has this optional type.
    pub ty_through_pointer: Option<Box<TypeSpelling>>,
    /// Set if the methods that read the field may not have the field's name.
    pub accessors: Option<Box<AccessorNames>>,
}

/// The methods that read one field from an output.
pub(crate) struct AccessorNames {
    /// The method of `FooOutput`.
    pub on_value: String,
    /// The method of `FooPtrOutput`.
    pub on_pointer: String,
}

impl StructField<'_> {
    /// The method of `FooOutput` that reads this field.
    pub fn accessor(&self) -> &str {
        self.accessors.as_ref().map_or(&self.name, |names| &names.on_value)
    }

    /// The method of `FooPtrOutput` that reads this field.
    pub fn pointer_accessor(&self) -> &str {
        self.accessors.as_ref().map_or(&self.name, |names| &names.on_pointer)
    }
}

/// A list or map of scalars that is nested more deeply than any in Pulumi's SDK, such as `[][][][]string`.
pub(crate) struct DeepCollection {
    /// The named plain type, and the stem of its input and output.
    pub ty: TypeSpelling,
    /// The outermost list or map.
    pub wrapper: Wrapper,
    pub element: TypeSpelling,
}

/// Whether the object is sent and read as a map, and its arguments have [`WITH_METHOD`]. This holds for a nested
/// object that preserves unknown fields, because a struct cannot take further keys.
pub(crate) fn is_given_as_map(named: &NamedType<'_>) -> bool {
    named.open && !named.is_body
}

//! One API version as C# classes, with every name and type final. `lower` builds this value and `print` reads it.
//!
//! Comments are not copied here. They are most of an SDK's text, so the printer takes them from the model.

use std::borrow::Cow;

use crdsmith_model::{Field, Literal, NamedType, Resource, TypeId};

/// A type as source text, such as `InputList<string>`.
pub(crate) type TypeText = Cow<'static, str>;

/// All the files of one version of a module.
pub(crate) struct CsharpApi<'a> {
    /// The package's namespace, such as `Pulumi.Crds`. It holds `KubernetesResource` and `Utilities`.
    pub package: &'a str,
    /// The namespace of resources and enums, such as `Pulumi.Crds.Stable.V1`.
    pub resource_namespace: String,
    /// Whether an integer that may not fit 32 bits is a `double`.
    pub strict: bool,
    pub files: Vec<KindFile<'a>>,
}

/// Everything that one Kind declares, with its Patch and its List.
pub(crate) struct KindFile<'a> {
    pub path: String,
    /// The namespace of the argument classes.
    pub input_namespace: String,
    /// The namespace of the output classes.
    pub output_namespace: String,
    /// Whether Pulumi.Kubernetes may have classes in those two namespaces too.
    pub shares_official_namespaces: bool,
    pub objects: Vec<ObjectClasses<'a>>,
    pub enums: Vec<CsharpEnum<'a>>,
}

/// The classes of one object type. They all have the same members.
pub(crate) struct ObjectClasses<'a> {
    pub id: TypeId,
    pub model: &'a NamedType<'a>,
    /// In the order of the model's fields.
    pub members: Vec<CsharpMember<'a>>,
    /// For example `CronTabSpecArgs`.
    pub args: Option<CsharpClass>,
    /// For example `CronTabSpec`.
    pub output: Option<CsharpClass>,
    /// Set if the object is the body of a resource.
    pub resource: Option<Box<ResourceClass<'a>>>,
}

/// One of the classes of an object.
pub(crate) struct CsharpClass {
    pub name: String,
    /// The type of each of [`ObjectClasses::members`] in this class, without the `?` of an optional argument.
    pub member_types: Vec<TypeText>,
}

/// A resource, such as `CronTab`.
pub(crate) struct ResourceClass<'a> {
    pub model: &'a Resource<'a>,
    pub class: CsharpClass,
    /// The full name of its argument class.
    pub args_type: String,
    /// Each secret key, with the internal property of the argument class through which Pulumi reads it.
    pub secret_accessors: Vec<(&'a str, String)>,
}

/// The names of one property.
pub(crate) struct CsharpMember<'a> {
    pub field: &'a Field<'a>,
    pub name: String,
    /// The private field behind a list or a map in an argument class.
    pub backing_field: Option<String>,
    /// Whether every class inherits a member of this name, such as `Equals`.
    pub hides_inherited: bool,
    /// Whether the key is a legal identifier, possibly after an `@`.
    pub is_key_identifier: bool,
}

/// A struct that stands for an enum.
pub(crate) struct CsharpEnum<'a> {
    pub id: TypeId,
    pub model: &'a NamedType<'a>,
    pub name: String,
    /// Whether the values are strings rather than numbers.
    pub is_text: bool,
    /// The name and the value of each constant.
    pub constants: Vec<(String, &'a Literal)>,
}

impl<'a> ObjectClasses<'a> {
    /// Each member, with its type in `class`.
    pub fn typed_members<'o>(
        &'o self,
        class: &'o CsharpClass,
    ) -> impl Iterator<Item = (&'o CsharpMember<'a>, &'o str)> {
        self.members.iter().zip(class.member_types.iter().map(|ty| &**ty))
    }
}

impl CsharpMember<'_> {
    /// The member's parameter in the constructor of an output class, which Pulumi matches to a key by its name.
    ///
    /// If the key is not an identifier, the member's name is used. That name cannot be another parameter's, because
    /// keys that are identifiers choose their members' names first.
    pub fn parameter(&self) -> &str {
        if self.is_key_identifier { self.field.key } else { &self.name }
    }
}

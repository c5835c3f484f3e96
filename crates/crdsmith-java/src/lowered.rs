//! One API version as Java classes, with every name and type final. `lower` builds this value and `print` reads it.
//!
//! Comments are not copied here. They are most of an SDK's text, so the printer takes them from the model.

use std::borrow::Cow;
use std::rc::Rc;

use crdsmith_model::{Api, Field, Literal, NamedType, Resource, Role, TypeId};

use crate::library::{LibraryClass, LibraryClassSet};

/// The folder of a Maven project that holds its packages.
pub(crate) const SOURCES: &str = "src/main/java/";

/// All the classes of one version of a module.
pub(crate) struct JavaApi<'a> {
    pub model: &'a Api<'a>,
    /// In the order of [`Api::resources`].
    pub resources: Vec<ResourceClasses<'a>>,
    pub objects: Vec<ObjectClasses<'a>>,
    pub enums: Vec<JavaEnum<'a>>,
}

/// A resource, such as `CronTab`, and its arguments, `CronTabArgs`.
pub(crate) struct ResourceClasses<'a> {
    pub model: &'a Resource<'a>,
    pub body: &'a NamedType<'a>,
    pub class: JavaClass<'a>,
    pub args: JavaClass<'a>,
    /// The superclass of `class`.
    pub base_class: JavaType,
}

impl ResourceClasses<'_> {
    /// Whether the resource's getter for a field gives an `Optional`.
    pub fn is_optional(&self, field: &Field<'_>) -> bool {
        self.model.role == Role::Patch || field.is_root_status
    }
}

/// An object inside a resource. It has a class for each side on which a resource uses it.
pub(crate) struct ObjectClasses<'a> {
    pub id: TypeId,
    pub model: &'a NamedType<'a>,
    /// For example `CronTabSpecArgs`.
    pub input: Option<JavaClass<'a>>,
    /// For example `CronTabSpec`.
    pub output: Option<JavaClass<'a>>,
}

/// A class with properties.
pub(crate) struct JavaClass<'a> {
    pub file: SourceFile,
    /// Shared by the input class and the output class of an object.
    pub members: Rc<[JavaMember<'a>]>,
    /// The type of each of `members`.
    pub member_types: Vec<JavaType>,
}

impl<'a> JavaClass<'a> {
    pub fn typed_members(&self) -> impl Iterator<Item = (&JavaMember<'a>, &JavaType)> {
        self.members.iter().zip(&self.member_types)
    }
}

/// The names of one property. They may contain characters outside ASCII, which the printer escapes.
pub(crate) struct JavaMember<'a> {
    pub field: &'a Field<'a>,
    /// The name of the getter and of the builder's setters.
    pub method: Cow<'a, str>,
    /// The name of the private field.
    pub variable: Cow<'a, str>,
}

/// An enum. Only inputs use enums, because Pulumi drops an output value that its enum lacks.
pub(crate) struct JavaEnum<'a> {
    pub id: TypeId,
    pub model: &'a NamedType<'a>,
    pub file: SourceFile,
    /// Whether the values are strings rather than numbers.
    pub is_text: bool,
    /// The name and the value of each constant.
    pub constants: Vec<(String, &'a Literal)>,
}

/// The file of one public class, and what simple names mean inside it.
pub(crate) struct SourceFile {
    pub class: Rc<ClassName>,
    /// The generated classes of other packages that the file mentions by simple name. May contain duplicates.
    pub imports: Vec<Rc<ClassName>>,
    /// The library classes that need their full name here, because a generated class has the same simple name.
    pub shadowed: LibraryClassSet,
}

/// The name of a generated class.
pub(crate) struct ClassName {
    pub package: Rc<str>,
    pub simple: String,
}

impl ClassName {
    pub fn new(package: &Rc<str>, simple: impl Into<String>) -> Rc<Self> {
        Rc::new(Self { package: Rc::clone(package), simple: simple.into() })
    }

    pub fn full(&self) -> String {
        [&self.package, ".", &self.simple].concat()
    }

    /// The path of the class's file in the project.
    pub fn path(&self) -> String {
        [SOURCES, &self.package.replace('.', "/"), "/", &self.simple, ".java"].concat()
    }
}

/// The type of a property, without the `Output` or `Optional` around it.
pub(crate) enum JavaType {
    /// A library class with its type arguments, as in `List<String>`.
    Library(LibraryClass, Box<[JavaType]>),
    /// A `Double` that holds an integer which may not fit 32 bits. Pulumi refuses a `Long`.
    WholeDouble,
    /// A class or an enum of this SDK.
    Generated {
        class: Rc<ClassName>,
        /// Whether the file must use the full name.
        is_qualified: bool,
    },
}

impl JavaType {
    /// The type arguments: `String` and `Object` for `Map<String, Object>`.
    pub fn arguments(&self) -> &[JavaType] {
        match self {
            Self::Library(_, arguments) => arguments,
            Self::WholeDouble | Self::Generated { .. } => &[],
        }
    }

    /// `List` or `Map`, if the type is one of those.
    pub fn collection_class(&self) -> Option<LibraryClass> {
        match self {
            Self::Library(class @ (LibraryClass::List | LibraryClass::Map), _) => Some(*class),
            _ => None,
        }
    }

    pub fn is_generic(&self) -> bool {
        !self.arguments().is_empty()
    }
}

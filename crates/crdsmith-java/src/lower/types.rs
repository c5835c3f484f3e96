//! Maps the model's types to Java's, and decides which classes a file can mention by their simple names.

use std::rc::Rc;

use crdsmith_model::{Meta, Side, Type, TypeId};

use super::names::ClassNames;
use crate::library::LibraryClass;
use crate::lowered::{ClassName, JavaMember, JavaType, SourceFile};

/// The simple names in use in one source file, collected while the types of its members are lowered.
pub(super) struct FileScope<'n> {
    names: &'n ClassNames<'n>,
    side: Side,
    file: SourceFile,
    /// Simple names that mean a class of the file's own package, so that no import may take them.
    reserved: Vec<&'n str>,
    is_base_class_shadowed: bool,
}

impl<'n> FileScope<'n> {
    /// The scope of the file that declares `class`.
    pub fn new(names: &'n ClassNames<'n>, class: &'n Rc<ClassName>, side: Side) -> Self {
        let file = SourceFile { class: Rc::clone(class), imports: Vec::new(), shadowed: names.shadowed_in_java_lang };
        let mut scope = Self { names, side, file, reserved: Vec::new(), is_base_class_shadowed: false };
        scope.reserve(class);
        scope
    }

    /// Keeps a simple name for a class of the file's own package.
    pub fn reserve(&mut self, class: &'n ClassName) {
        self.reserved.push(&class.simple);
        self.shadow(&class.simple);
    }

    pub fn types_of(&mut self, members: &[JavaMember<'_>]) -> Vec<JavaType> {
        members.iter().map(|member| self.lower(&member.field.ty)).collect()
    }

    /// The class that resources extend. Call this after [`Self::types_of`], since a member's type may shadow it.
    pub fn base_class(&mut self) -> JavaType {
        let class = &self.names.base_class;
        if self.is_base_class_shadowed { qualified(class) } else { self.imported(class) }
    }

    pub fn finish(self) -> SourceFile {
        self.file
    }

    fn lower(&mut self, ty: &Type) -> JavaType {
        match ty {
            Type::Any => plain(LibraryClass::Object),
            Type::Boolean => plain(LibraryClass::Boolean),
            Type::Integer { wide: true } if self.names.api.strict => JavaType::WholeDouble,
            Type::Integer { .. } => plain(LibraryClass::Integer),
            Type::Number => plain(LibraryClass::Double),
            Type::String | Type::Constant(_) => plain(LibraryClass::String),
            Type::IntOrString => either(self.lower(&Type::Integer { wide: true }), plain(LibraryClass::String)),
            Type::Enum(choices) => match choices.id {
                Some(id) if self.side == Side::Input => self.imported(self.names.of(id, Side::Input)),
                _ => self.lower(&choices.base),
            },
            Type::Named(id) => self.object(*id),
            Type::Open(id) if self.side == Side::Input => either(self.object(*id), map_of(plain(LibraryClass::Object))),
            Type::Open(_) => map_of(plain(LibraryClass::Object)),
            Type::Imported(index) => qualified(self.names.of_import(*index, self.side)),
            Type::Meta(meta) => plain(meta_class(*meta, self.side)),
            Type::List(element) => JavaType::Library(LibraryClass::List, Box::new([self.lower(element)])),
            Type::Map(value) => map_of(self.lower(value)),
            // Programs pass an `Output` of the declared type, which a setter for both forms would refuse.
            Type::AlsoIntOrString(declared) => self.lower(declared),
            // Any Java reference can be null already.
            Type::Nullable(inner) => self.lower(inner),
        }
    }

    fn object(&mut self, id: TypeId) -> JavaType {
        let class = self.names.of(id, self.side);
        self.shadow(&class.simple);
        if class.package == self.file.class.package {
            JavaType::Generated { class: Rc::clone(class), is_qualified: false }
        } else if self.reserved.contains(&&*class.simple) {
            qualified(class)
        } else {
            self.imported(class)
        }
    }

    fn imported(&mut self, class: &Rc<ClassName>) -> JavaType {
        self.file.imports.push(Rc::clone(class));
        JavaType::Generated { class: Rc::clone(class), is_qualified: false }
    }

    /// Records that a simple name means a generated class in this file.
    fn shadow(&mut self, simple_name: &str) {
        if let Some(library_class) = LibraryClass::named(simple_name) {
            self.file.shadowed = self.file.shadowed.with(library_class);
        }
        self.is_base_class_shadowed |= simple_name == self.names.base_class.simple;
    }
}

fn qualified(class: &Rc<ClassName>) -> JavaType {
    JavaType::Generated { class: Rc::clone(class), is_qualified: true }
}

fn plain(class: LibraryClass) -> JavaType {
    JavaType::Library(class, Box::default())
}

fn map_of(value: JavaType) -> JavaType {
    JavaType::Library(LibraryClass::Map, Box::new([plain(LibraryClass::String), value]))
}

fn either(left: JavaType, right: JavaType) -> JavaType {
    JavaType::Library(LibraryClass::Either, Box::new([left, right]))
}

fn meta_class(meta: Meta, side: Side) -> LibraryClass {
    match meta {
        Meta::Object => side.pick(LibraryClass::ObjectMetaArgs, LibraryClass::ObjectMeta),
        Meta::ObjectPatch => side.pick(LibraryClass::ObjectMetaPatchArgs, LibraryClass::ObjectMetaPatch),
        Meta::List => side.pick(LibraryClass::ListMetaArgs, LibraryClass::ListMeta),
        Meta::Selector => side.pick(LibraryClass::LabelSelectorArgs, LibraryClass::LabelSelector),
        Meta::SelectorPatch => side.pick(LibraryClass::LabelSelectorPatchArgs, LibraryClass::LabelSelectorPatch),
        Meta::Condition => side.pick(LibraryClass::ConditionArgs, LibraryClass::Condition),
    }
}

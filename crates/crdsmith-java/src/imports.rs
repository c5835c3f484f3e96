//! Spells the types in one file, and gives the file the imports that this needs.

use std::borrow::Cow;
use std::cell::Cell;

use crdsmith_emit::{Code, MARK, Sink};
use crdsmith_model::{Meta, Side, Type, TypeId};

use crate::members::Member;
use crate::names::ApiNames;
use crate::packages::{BASE_CLASS, Package};

macro_rules! classes {
    ($($package:literal: $($class:ident)*;)*) => {
        /// A class of the JDK or of Pulumi.
        #[derive(Clone, Copy)]
        pub(crate) enum Class { $($($class,)*)* }

        /// The simple and the full name of each [`Class`].
        const NAMES: &[(&str, &str)] = &[$($((stringify!($class), concat!($package, ".", stringify!($class))),)*)*];

        pub(crate) fn class_named(name: &str) -> Option<Class> {
            match name {
                $($(stringify!($class) => Some(Class::$class),)*)*
                _ => None,
            }
        }
    };
}

classes! {
    "java.lang": Boolean Deprecated Double Integer Object SafeVarargs String SuppressWarnings;
    "com.pulumi.core": Either Output;
    "com.pulumi.core.annotations": CustomType EnumType Export Import ResourceType;
    "com.pulumi.exceptions": MissingRequiredPropertyException;
    "com.pulumi.kubernetes.meta.v1.inputs": ConditionArgs LabelSelectorArgs LabelSelectorPatchArgs
        ListMetaArgs ObjectMetaArgs ObjectMetaPatchArgs;
    "com.pulumi.kubernetes.meta.v1.outputs": Condition LabelSelector LabelSelectorPatch ListMeta
        ObjectMeta ObjectMetaPatch;
    "com.pulumi.resources": CustomResourceOptions ResourceArgs;
    "java.util": Collections List Map Optional;
    "javax.annotation": Nullable;
}

/// A set of [`Class`]es.
#[derive(Clone, Copy, Default)]
pub(crate) struct Classes(u64);

impl Classes {
    const JAVA_LANG: u64 = (1 << Class::Either as u32) - 1;

    pub fn named<'n>(names: impl IntoIterator<Item = &'n str>) -> Self {
        Self(names.into_iter().filter_map(class_named).fold(0, |set, class| set | 1 << class as u32))
    }

    pub fn of_java_lang(self) -> Self {
        Self(self.0 & Self::JAVA_LANG)
    }
}

pub(crate) struct Imports<'a> {
    names: &'a ApiNames<'a>,
    package: &'a Package,
    side: Side,
    /// The file's class, then any others of its package that it names and that are not nested types.
    own: &'a [&'a str],
    /// Classes whose simple names mean something else in this file.
    hidden: Classes,
    used: Cell<Classes>,
    /// The full names of generated classes to import.
    generated: Vec<String>,
    is_base_hidden: bool,
}

impl<'a> Imports<'a> {
    pub fn new<'m>(
        names: &'a ApiNames<'a>,
        package: &'a Package,
        own: &'a [&'a str],
        side: Side,
        members: impl IntoIterator<Item = &'m Member<'m>>,
    ) -> Self {
        let hidden = Classes(names.hidden.0 | Classes::named(own.iter().copied()).0);
        let is_base_hidden = own.contains(&BASE_CLASS);
        let (used, generated) = (Cell::default(), Vec::new());
        let mut imports = Self { names, package, side, own, hidden, used, generated, is_base_hidden };
        let mut simple = String::new();
        for ty in members.into_iter().map(|member| &member.field.ty) {
            if let Some(id) = ty.named_enum().filter(|_| side == Side::Input) {
                imports.generated.push([&names.packages(names.api[id].gvk).enums.name, ".", &names.enums[id]].concat());
            }
            let Some(id) = ty.named_on(side) else { continue };
            simple.clear();
            simple.extend([names.of(id), imports.suffix()]);
            imports.hidden.0 |= Classes::named([&*simple]).0;
            imports.is_base_hidden |= simple == BASE_CLASS;
            if let Some(home) = imports.foreign_package(id).filter(|_| !own.contains(&&*simple)) {
                imports.generated.push([home, ".", &simple].concat());
            }
        }
        imports
    }

    pub fn class(&self, class: Class) -> &'static str {
        let ((simple, full), bit) = (NAMES[class as usize], 1 << class as u32);
        if self.hidden.0 & bit != 0 {
            return full;
        }
        self.used.set(Classes(self.used.get().0 | bit));
        simple
    }

    /// Whether an integer that may pass 32 bits is a `Double`. Pulumi refuses a `Long`.
    pub fn is_strict(&self) -> bool {
        self.names.api.strict
    }

    /// The class that resources extend.
    pub fn base_class(&mut self) -> &'a str {
        if self.is_base_hidden {
            return &self.names.base_class;
        }
        self.generated.push(self.names.base_class.clone());
        BASE_CLASS
    }

    pub fn spell(&self, ty: &Type) -> String {
        let mut text = String::with_capacity(64);
        self.push_type(&mut text, ty);
        text
    }

    fn push_type(&self, text: &mut String, ty: &Type) {
        self.push_erased(text, ty);
        for (index, argument) in arguments(ty, self.side).enumerate() {
            text.push_str(if index == 0 { "<" } else { ", " });
            self.push_type(text, &argument);
        }
        if is_generic(ty) {
            text.push('>');
        }
    }

    /// Appends a type without its arguments.
    pub fn push_erased(&self, text: &mut String, ty: &Type) {
        text.push_str(self.class(match ty {
            Type::Nullable(inner) => return self.push_erased(text, inner),
            Type::Named(id) => return self.push_named(text, *id),
            Type::Imported(at) => return text.push_str(self.names.imports[*at].name(self.side)),
            Type::Enum(choices) => match choices.id.filter(|_| self.side == Side::Input) {
                Some(id) => return text.push_str(&self.names.enums[id]),
                None => return self.push_erased(text, &choices.base),
            },
            Type::Open(_) => self.side.pick(Class::Either, Class::Map),
            Type::Any => Class::Object,
            Type::Boolean => Class::Boolean,
            Type::Integer { wide: true } if self.is_strict() => Class::Double,
            Type::Integer { .. } => Class::Integer,
            Type::Number => Class::Double,
            Type::String | Type::Constant(_) => Class::String,
            Type::IntOrString => Class::Either,
            Type::List(_) => Class::List,
            Type::Map(_) => Class::Map,
            Type::Meta(Meta::Object) => self.side.pick(Class::ObjectMetaArgs, Class::ObjectMeta),
            Type::Meta(Meta::ObjectPatch) => self.side.pick(Class::ObjectMetaPatchArgs, Class::ObjectMetaPatch),
            Type::Meta(Meta::List) => self.side.pick(Class::ListMetaArgs, Class::ListMeta),
            Type::Meta(Meta::Selector) => self.side.pick(Class::LabelSelectorArgs, Class::LabelSelector),
            Type::Meta(Meta::SelectorPatch) => self.side.pick(Class::LabelSelectorPatchArgs, Class::LabelSelectorPatch),
            Type::Meta(Meta::Condition) => self.side.pick(Class::ConditionArgs, Class::Condition),
        }));
    }

    fn push_named(&self, text: &mut String, id: TypeId) {
        let (stem, suffix) = (self.names.of(id), self.suffix());
        let is_taken = self.own.iter().any(|own| own.strip_suffix(suffix) == Some(stem));
        if let Some(home) = self.foreign_package(id).filter(|_| is_taken) {
            text.extend([home, "."]);
        }
        text.extend([stem, suffix]);
    }

    fn suffix(&self) -> &'static str {
        if self.side == Side::Input { "Args" } else { "" }
    }

    /// A type's package, unless it is this file's.
    fn foreign_package(&self, id: TypeId) -> Option<&'a str> {
        let packages = self.names.packages(self.names.api[id].gvk);
        let home = if self.side == Side::Input { &packages.inputs } else { &packages.outputs };
        (home.name != self.package.name).then_some(&home.name)
    }

    /// Gives the sink the file of this class.
    pub fn finish(self, class: Code, sink: &mut dyn Sink) {
        let used = self.used.get().0 & !Classes::JAVA_LANG;
        let library = NAMES.iter().enumerate().filter(|(bit, _)| used & 1 << bit != 0).map(|(_, (_, full))| *full);
        let mut imports: Vec<_> = library.chain(self.generated.iter().map(String::as_str)).collect();
        imports.sort_unstable();
        imports.dedup();
        let class = class.finish();
        let mut text = String::with_capacity(class.len() + 1024);
        text.extend(["// ", MARK, "\n\npackage ", &self.package.name, ";\n\n"]);
        text.extend(imports.iter().flat_map(|import| ["import ", import, ";\n"]));
        text.extend([if imports.is_empty() { "" } else { "\n" }, &class]);
        sink.file(self.package.path(self.own[0]), text);
    }
}

/// A type without what Java cannot say: an explicit `null`, and an enum that has no name.
pub(crate) fn plain(ty: &Type) -> &Type {
    match ty {
        Type::Nullable(inner) => plain(inner),
        Type::Enum(choices) if choices.id.is_none() => &choices.base,
        _ => ty,
    }
}

/// The type arguments of a type's class.
pub(crate) fn arguments(ty: &Type, side: Side) -> impl Iterator<Item = Cow<'_, Type>> {
    let owned = |ty| Some(Cow::Owned(ty));
    let pair = match plain(ty) {
        Type::IntOrString => [owned(Type::Integer { wide: true }), owned(Type::String)],
        Type::List(element) => [Some(Cow::Borrowed(&**element)), None],
        Type::Map(value) => [owned(Type::String), Some(Cow::Borrowed(&**value))],
        Type::Open(id) if side == Side::Input => [owned(Type::Named(*id)), owned(Type::Map(Box::new(Type::Any)))],
        Type::Open(_) => [owned(Type::String), owned(Type::Any)],
        _ => [None, None],
    };
    pair.into_iter().flatten()
}

pub(crate) fn is_generic(ty: &Type) -> bool {
    matches!(plain(ty), Type::IntOrString | Type::List(_) | Type::Map(_) | Type::Open(_))
}

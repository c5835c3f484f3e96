//! The fields of named types, and the types of their values.

use std::sync::Arc;

use crdsmith_schema::{Keyword, Schema};

use crate::{Enum, Fact, Side, TypeId};

/// A property of a named type.
#[derive(Clone, Debug)]
pub struct Field<'a> {
    /// The key that the SDK sends and receives.
    pub key: &'a str,
    /// Its type.
    pub ty: Type,
    /// Whether a program must set it, if only to `null`.
    pub required: bool,
    /// True for a root `status` that has a subresource: a resource does not take it, though an item of a List does.
    pub output_only: bool,
    /// True for any root `status`. A new object may have none, so it is never required and is an optional output.
    pub is_root_status: bool,
    /// What its comment says.
    pub doc: Doc<'a>,
}

impl Field<'_> {
    /// Whether it is required and cannot be `null`. A language in which `null` means "not set" can insist only on
    /// such fields.
    pub fn needs_value(&self) -> bool {
        self.required && !matches!(self.ty, Type::Nullable(_))
    }
}

/// What the CRD says of a property.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Doc<'a> {
    /// Its description, or that of its elements.
    pub description: &'a str,
    /// Whether the API server insists on it.
    pub required: bool,
    /// Its default, allowed values and bounds.
    pub facts: &'a [Fact],
    /// The default, allowed values and bounds of the elements of a list or map.
    pub element_facts: &'a [Fact],
    /// The messages of its CEL rules.
    pub rule_messages: &'a [Box<str>],
    /// The messages of the CEL rules of the elements of a list or map.
    pub element_rule_messages: &'a [Box<str>],
}

impl<'a> Doc<'a> {
    /// The comment on a property with this schema. `required` says whether its parent lists it as required.
    pub(crate) fn of(schema: &'a Schema, required: bool) -> Self {
        let element = schema.values().or(schema.items.as_deref());
        let described = element.filter(|_| schema.description.is_empty()).unwrap_or(schema);
        Self {
            description: &described.description,
            required: required && schema.fact(Keyword::Default).is_none(),
            facts: &schema.facts,
            element_facts: element.map_or(&[], |element| &element.facts),
            rule_messages: &schema.rule_messages,
            element_rule_messages: element.map_or(&[], |element| &element.rule_messages),
        }
    }

    pub(crate) fn without_rule_messages(self) -> Self {
        Self { rule_messages: &[], element_rule_messages: &[], ..self }
    }
}

/// The type of a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    /// Any JSON value.
    Any,
    /// A boolean.
    Boolean,
    /// A whole number.
    Integer {
        /// Not known to fit 32 bits.
        wide: bool,
    },
    /// Any number.
    Number,
    /// A string.
    String,
    /// An integer or a string.
    IntOrString,
    /// A string, integer or number with `x-kubernetes-int-or-string`, for which the API server takes both forms.
    /// An input should too, unless that breaks programs which use the declared type. An output has the declared type.
    AlsoIntOrString(Box<Type>),
    /// One string: a root `apiVersion` or `kind`.
    Constant(Box<str>),
    /// One of some scalars.
    Enum(Arc<Enum>),
    /// An object of this [`Api`](crate::Api).
    Named(TypeId),
    /// A nested object that preserves unknown fields. Where a class cannot take further keys, an input is
    /// either the class or a free-form map, and an output is the map.
    Open(TypeId),
    /// An object of another module or version, by its index in [`Api::imports`](crate::Api::imports).
    Imported(usize),
    /// A type of the official Kubernetes SDK.
    Meta(Meta),
    /// A list.
    List(Box<Type>),
    /// A map with string keys.
    Map(Box<Type>),
    /// Also `null`. Never wraps `Any` or another `Nullable`.
    Nullable(Box<Type>),
}

impl Type {
    /// What is inside all lists, maps and other wrappers.
    pub fn innermost(&self) -> &Self {
        match self {
            Self::List(inner) | Self::Map(inner) | Self::Nullable(inner) | Self::AlsoIntOrString(inner) => {
                inner.innermost()
            }
            _ => self,
        }
    }

    /// The object inside, if there is one.
    pub fn named(&self) -> Option<TypeId> {
        self.named_on(Side::Input)
    }

    /// The object inside, unless it is a [`Type::Open`] on the output side.
    pub fn named_on(&self, side: Side) -> Option<TypeId> {
        match self.innermost() {
            Self::Named(id) => Some(*id),
            Self::Open(id) => side.pick(Some(*id), None),
            _ => None,
        }
    }

    /// The import inside, if there is one.
    pub fn imported(&self) -> Option<usize> {
        if let Self::Imported(index) = self.innermost() { Some(*index) } else { None }
    }

    /// The enum inside, if there is one and it has a name.
    pub fn named_enum(&self) -> Option<TypeId> {
        if let Self::Enum(choices) = self.innermost() { choices.id } else { None }
    }
}

/// The official types that `metadata` has, and those of `meta/v1` that built-in Kinds share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meta {
    /// Of an object.
    Object,
    /// Of a Patch.
    ObjectPatch,
    /// Of a List.
    List,
    /// A label selector.
    Selector,
    /// A label selector in a Patch.
    SelectorPatch,
    /// A condition in a status. A Patch uses it too, because the official SDKs have no `ConditionPatch` input.
    Condition,
}

impl Meta {
    /// Its name in `meta/v1`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Object => "ObjectMeta",
            Self::ObjectPatch => "ObjectMetaPatch",
            Self::List => "ListMeta",
            Self::Selector => "LabelSelector",
            Self::SelectorPatch => "LabelSelectorPatch",
            Self::Condition => "Condition",
        }
    }

    pub(crate) fn patched(self) -> Self {
        match self {
            Self::Object => Self::ObjectPatch,
            Self::Selector => Self::SelectorPatch,
            other => other,
        }
    }
}

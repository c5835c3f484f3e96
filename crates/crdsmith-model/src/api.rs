//! The tables that emitters read.

use std::ops::Index;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Enum, Fact, Gvk, Version, reach};

/// One version of a module. Names are unique, and shapes are shared, within it.
#[derive(Debug)]
pub struct Api<'a> {
    /// The version.
    pub version: &'a Version,
    /// Whether the SDK is to say all that its language can of a schema, rather than what crd2pulumi says.
    pub strict: bool,
    /// Real Kinds, then Lists, then Patches, each sorted by Kind: the order in which they choose names.
    pub resources: Vec<Resource<'a>>,
    /// What [`Type::Imported`] stands for.
    pub imports: Vec<Import>,
    types: Vec<NamedType<'a>>,
    ranked: Vec<TypeId>,
}

impl<'a> Api<'a> {
    pub(crate) fn new(
        version: &'a Version,
        strict: bool,
        mut resources: Vec<Resource<'a>>,
        mut types: Vec<NamedType<'a>>,
        imports: Vec<Import>,
    ) -> Self {
        resources.sort_by_key(|resource| resource.role);
        reach::mark(&resources, &mut types);
        let mut ranked: Vec<_> = (0..types.len()).map(TypeId).collect();
        ranked.sort_by_cached_key(|id| {
            let named = &types[id.0];
            (named.choices.is_some(), named.role, named.depth, named.path_length)
        });
        Self { version, strict, resources, imports, types, ranked }
    }

    /// Every type, in the order of [`TypeId::index`]: definition by definition with the built-in ones last, and a
    /// type before those inside it.
    pub fn types(&self) -> impl ExactSizeIterator<Item = (TypeId, &NamedType<'a>)> {
        self.types.iter().enumerate().map(|(index, named)| (TypeId(index), named))
    }

    /// Every type, in the order in which they choose names: objects before enums, what a CRD declares before what is
    /// derived from it, and a shorter path before a longer.
    pub fn ranked(&self) -> &[TypeId] {
        &self.ranked
    }

    /// The types that are enums, in the order of [`Api::types`].
    pub fn enums(&self) -> impl Iterator<Item = (TypeId, &Enum)> {
        self.types().filter_map(|(id, named)| Some((id, named.choices.as_deref()?)))
    }

    /// The chosen types, in the order of [`Api::ranked`].
    pub fn ranked_among(&self, chosen: impl Fn(&NamedType<'a>) -> bool) -> Vec<TypeId> {
        self.ranked.iter().copied().filter(|&id| chosen(&self[id])).collect()
    }

    /// For each type by [`TypeId::index`], the best-ranked of the `chosen` ones with its shape. A chosen type is
    /// declared in full if that is itself, and is otherwise an alias.
    pub fn declarations(&self, chosen: impl Fn(&NamedType<'a>) -> bool) -> Vec<TypeId> {
        let mut best = vec![None; self.types.len()];
        for id in self.ranked_among(chosen) {
            best[self[id].shape.0].get_or_insert(id);
        }
        self.types().map(|(id, named)| best[named.shape.0].unwrap_or(id)).collect()
    }

    /// The keys that lead from the root of a type's definition to the type, such as `["spec", "ports"]`.
    pub fn path(&self, id: TypeId) -> Vec<&'a str> {
        let mut keys = Vec::new();
        let mut named = &self[id];
        while let Some(parent) = named.parent {
            keys.push(named.key);
            named = &self[parent];
        }
        keys.reverse();
        keys
    }

    /// Text that identifies a type by where it is, for a name that must not depend on other types.
    pub fn identity(&self, id: TypeId) -> String {
        let named = &self[id];
        let keys: Vec<_> = std::iter::successors(Some(named), |it| Some(&self[it.parent?])).map(|it| it.key).collect();
        format!("{}\0{}\0{}", named.gvk.kind, named.role.suffix(), keys.join("\0"))
    }
}

impl<'a> Index<TypeId> for Api<'a> {
    type Output = NamedType<'a>;

    fn index(&self, id: TypeId) -> &NamedType<'a> {
        &self.types[id.0]
    }
}

/// A type of another module or version.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Import {
    /// Its definition.
    pub gvk: Gvk,
    /// `Patch` for the twin.
    pub role: Role,
}

/// Which of a Kind's three resources something belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Role {
    /// The Kind itself, and the types that its schema declares.
    Plain,
    /// The List.
    List,
    /// The Patch, and the twins of the plain types.
    Patch,
}

impl Role {
    /// What the role adds to a name.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Plain => "",
            Self::List => "List",
            Self::Patch => "Patch",
        }
    }
}

/// What a program gives to a resource, or what it gets back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    /// What it gives.
    Input,
    /// What it gets.
    Output,
}

impl Side {
    /// Inputs, then outputs.
    pub const BOTH: [Self; 2] = [Self::Input, Self::Output];

    /// Whether some resource leads to the type on this side.
    pub fn has(self, named: &NamedType<'_>) -> bool {
        self.pick(named.is_input, named.is_output)
    }

    /// The one of two things that belongs to this side.
    pub fn pick<T>(self, input: T, output: T) -> T {
        if self == Self::Input { input } else { output }
    }
}

/// A Pulumi resource.
#[derive(Debug)]
pub struct Resource<'a> {
    /// The definition that it comes from.
    pub gvk: &'a Gvk,
    /// Which of the definition's resources it is.
    pub role: Role,
    /// The `apiVersion` that it always sends.
    pub api_version: String,
    /// The `kind` that it always sends.
    pub kind: &'a str,
    /// Its Pulumi type. A Kind named like another's Patch or List shares that resource's token.
    pub token: String,
    /// Tokens that it may have had before.
    pub aliases: Vec<String>,
    /// The type that holds its name, description and properties.
    pub body: TypeId,
    /// Why it should not be used.
    pub deprecation: Option<String>,
    /// Root properties whose values are secret.
    pub secrets: &'static [&'static str],
}

/// A type's place in its [`Api`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TypeId(pub(crate) usize);

impl TypeId {
    /// Counted from 0 without gaps, for tables beside the model.
    pub fn index(self) -> usize {
        self.0
    }
}

/// Equal for types whose fields have equal keys, comments and shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShapeId(pub(crate) usize);

/// An object with declared properties, or an enum.
#[derive(Debug)]
pub struct NamedType<'a> {
    /// The name that it wishes for: letters and digits, starting with a capital.
    pub name: String,
    /// The definition that it comes from.
    pub gvk: &'a Gvk,
    /// `Patch` for a twin.
    pub role: Role,
    /// The type that it is written inside. The root of a definition has none.
    pub parent: Option<TypeId>,
    /// Whether it is a whole Kubernetes object: the root of a Kind, its Patch or its List.
    pub is_body: bool,
    /// Whether it comes from an OpenAPI document, and not from a CRD.
    pub is_built_in: bool,
    /// Whether another module or version uses it.
    pub is_exported: bool,
    /// What the CRD says of it. Not part of its shape.
    pub description: &'a str,
    /// Sorted by key.
    pub fields: Vec<Field<'a>>,
    /// Whether it takes keys beside its fields.
    pub open: bool,
    /// Set for an enum, which has no fields and no twin, and is on neither [`Side`].
    pub choices: Option<Arc<Enum>>,
    /// Its shape.
    pub shape: ShapeId,
    /// Whether a resource's inputs lead to it.
    pub is_input: bool,
    /// Whether a resource's outputs lead to it, other than by a [`Type::Open`].
    pub is_output: bool,
    /// Whether they lead to it in any way, for a language whose typed outputs can keep undeclared keys.
    pub is_any_output: bool,
    /// Whether a `$ref` leads to it. It is then on both sides, whoever uses it.
    pub(crate) is_held: bool,
    pub(crate) key: &'a str,
    /// The other of a plain type and its twin.
    pub(crate) counterpart: Option<TypeId>,
    /// Where the last piece of `name` begins.
    pub(crate) joint: usize,
    pub(crate) depth: usize,
    pub(crate) path_length: usize,
}

impl NamedType<'_> {
    /// The name to try if another thing has `name`: the same with `_` before its last piece.
    pub fn second_name(&self) -> String {
        match self.name.split_at_checked(self.joint) {
            Some((head, tail)) => format!("{head}_{tail}"),
            None => format!("{}_", self.name),
        }
    }
}

/// A property of a named type.
#[derive(Clone, Debug)]
pub struct Field<'a> {
    /// The key that the SDK sends and receives.
    pub key: &'a str,
    /// Its type.
    pub ty: Type,
    /// Whether a program must set it, if only to `null`.
    pub required: bool,
    /// True for the root `status`: a resource does not take it, though an item of a List does.
    pub output_only: bool,
    /// What its comment says.
    pub doc: Doc<'a>,
}

impl Field<'_> {
    /// Whether it is required and cannot be `null`. A language that takes `null` for unset can insist on no other.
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
    /// The same for the elements of a list or map.
    pub element_facts: &'a [Fact],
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
    /// One string: a root `apiVersion` or `kind`.
    Constant(Box<str>),
    /// One of some scalars.
    Enum(Arc<Enum>),
    /// An object of this [`Api`].
    Named(TypeId),
    /// The same for a nested one that preserves unknown fields. Where a class cannot take further keys, an input is
    /// either the class or a free-form map, and an output is the map.
    Open(TypeId),
    /// An object of another module or version, by its place in [`Api::imports`].
    Imported(usize),
    /// A type of the official Kubernetes SDK.
    Meta(Meta),
    /// A list.
    List(Box<Type>),
    /// A map with string keys.
    Map(Box<Type>),
    /// Also `null`. Never holds `Any` or another `Nullable`.
    Nullable(Box<Type>),
}

impl Type {
    /// What is inside all lists, maps and nullables.
    pub fn innermost(&self) -> &Self {
        match self {
            Self::List(inner) | Self::Map(inner) | Self::Nullable(inner) => inner.innermost(),
            _ => self,
        }
    }

    /// The object inside, if there is one.
    pub fn named(&self) -> Option<TypeId> {
        self.named_on(Side::Input)
    }

    /// The same, except for an open object that is an output.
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
    /// Its twin.
    SelectorPatch,
    /// A condition in a status. The official SDKs have no input for its twin, so it has none.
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

//! The tables that emitters read.

use std::ops::Index;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Enum, Field, Gvk, Version, reach};

/// One version of a module. Names are unique, and shapes are shared, within it.
#[derive(Debug)]
pub struct Api<'a> {
    /// The version.
    pub version: &'a Version,
    /// Whether the SDK is to say all that its language can of a schema, rather than what crd2pulumi says.
    pub strict: bool,
    /// Real Kinds, then Lists, then Patches, each sorted by Kind: the order in which they choose names.
    pub resources: Vec<Resource<'a>>,
    /// What [`Type::Imported`](crate::Type::Imported) stands for.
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
        // The text ends up in the hash of a generated name, so its form can never change.
        let ancestors = std::iter::successors(Some(named), |child| Some(&self[child.parent?]));
        let keys: Vec<_> = ancestors.map(|ancestor| ancestor.key).collect();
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
    /// The arguments of a resource.
    Input,
    /// The properties that a program reads from a resource.
    Output,
}

impl Side {
    /// Inputs, then outputs.
    pub const BOTH: [Self; 2] = [Self::Input, Self::Output];

    /// Whether some resource leads to the type on this side.
    pub fn has(self, named: &NamedType<'_>) -> bool {
        self.pick(named.is_input, named.is_output)
    }

    /// `input` on the input side, and `output` on the output side.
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
    /// The messages of the CEL rules on the object as a whole.
    pub rule_messages: &'a [Box<str>],
    /// Root properties whose values are secret.
    pub secrets: &'static [&'static str],
    /// Whether it is the Patch of a Kind that Kubernetes itself does not define. A provider before 4.16 deletes the
    /// whole object along with such a Patch, so its constructor must refuse that provider.
    pub is_custom_patch: bool,
}

impl Resource<'_> {
    /// Why its `get` should not be used. The provider asks the API server for the Kind that the token names.
    pub fn deprecation_of_get(&self) -> Option<&'static str> {
        match self.role {
            Role::Plain => None,
            Role::List => Some("The provider cannot read a List. Read each object through its own Kind."),
            Role::Patch => Some("The provider cannot read a Patch. Read the object through its own Kind."),
        }
    }
}

/// A type's index in its [`Api`].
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
    /// Whether a resource's outputs lead to it, other than by a [`Type::Open`](crate::Type::Open).
    pub is_output: bool,
    /// Whether a resource's outputs lead to it in any way, for a language whose typed outputs can keep undeclared keys.
    pub is_any_output: bool,
    /// Whether a `$ref` leads to it. It is then on both sides, whoever uses it.
    pub(crate) is_referenced: bool,
    /// Its key in its parent. Empty for a root.
    pub key: &'a str,
    /// A plain type's twin, or a twin's plain type.
    pub(crate) counterpart: Option<TypeId>,
    /// The byte of `name` at which its last part begins: `Ports` in `FooSpecPorts`, and `Patch` in a twin's name.
    pub(crate) last_part_start: usize,
    /// How many keys its path has.
    pub(crate) depth: usize,
    /// How many bytes those keys have.
    pub(crate) path_length: usize,
}

impl NamedType<'_> {
    /// The name to try if another thing has `name`: the same with `_` before its last part, as in `FooSpec_Ports`.
    pub fn second_name(&self) -> String {
        match self.name.split_at_checked(self.last_part_start) {
            Some((head, tail)) => format!("{head}_{tail}"),
            None => format!("{}_", self.name),
        }
    }
}

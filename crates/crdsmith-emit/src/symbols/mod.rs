//! The public names of an SDK, in a form that is the same for every language.
//!
//! Things are keyed by where they are in the schema, never by name, so two SDKs can be compared key by key.

mod table;

use std::collections::{BTreeMap, BTreeSet};

use crdsmith_model::{Gvk, Literal, Role, Side, Type};
pub use table::{SpelledMember, SymbolTable};

/// The public names of one module, or of a whole SDK when those of its modules are collected.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Symbols {
    /// The name of each module, with the names of its versions.
    pub modules: BTreeMap<String, BTreeSet<String>>,
    /// Each Kind's resource, List and Patch.
    pub resources: BTreeMap<(Gvk, Role), ResourceSymbols>,
    /// The object types, once for each side on which the SDK has them.
    pub objects: BTreeMap<(TypeKey, Side), ObjectSymbols>,
    /// The enums that have a name in this language.
    pub enums: BTreeMap<TypeKey, EnumSymbols>,
    /// In a language without generics, the type for each list or map. See [`Symbols::collection`].
    collections: BTreeMap<[String; 3], String>,
    /// Whether the language spells alternatives as unions, such as `number | string` and `"a" | "b"`. A member's type
    /// can then be widened or narrowed without breaking programs, and the values of an enum are in [`MemberSymbol::ty`].
    pub has_union_types: bool,
}

/// Identifies a type by its place in the schema.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TypeKey {
    /// The definition that declares it.
    pub gvk: Gvk,
    /// `Patch` for the twin that a Patch resource uses.
    pub role: Role,
    /// The keys that lead to it, such as `["spec", "ports"]`. Lists and maps add nothing to a path.
    pub path: Vec<String>,
}

/// A name that a program can import.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// Where a program finds it: the package or namespace, or for TypeScript and Go the path below the SDK's root.
    pub import: String,
    /// The name, with no qualifier.
    pub name: String,
    /// Further public names that come with it, such as `FooArgsDict` in Python and `FooOutput` in Go.
    pub related: Vec<String>,
}

impl Symbol {
    /// A symbol with no related names.
    pub fn new(import: impl Into<String>, name: impl Into<String>) -> Self {
        Self { import: import.into(), name: name.into(), related: Vec::new() }
    }
}

/// The names that belong to a resource.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ResourceSymbols {
    /// The `apiVersion` that it sends.
    pub api_version: String,
    /// The `kind` that it sends. A Patch sends its Kind's.
    pub kind: String,
    /// Its class, whose members are its outputs.
    pub class: ObjectSymbols,
    /// The type of its arguments, whose members are its inputs.
    pub args: ObjectSymbols,
    /// Arguments that a program can set but that Pulumi never sends, such as a root `id`. They are not among `args`.
    pub unsent_args: Vec<MemberSymbol>,
    /// The member of both `class` and `args` that holds undeclared root properties, such as Go's `OtherProperties`.
    pub other_properties: Option<String>,
}

/// A class, struct or interface. An alias has its own name and lists its members like any other type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ObjectSymbols {
    /// Its name.
    pub symbol: Symbol,
    /// Its members. A property that the language cannot carry has none.
    pub members: Vec<MemberSymbol>,
}

/// A property, as one side of one language has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MemberSymbol {
    /// The key that the SDK sends and receives.
    pub key: String,
    /// What a program calls it.
    pub name: String,
    /// Further names for it, in an order that is fixed for each language: in Go the methods of `FooOutput` and of
    /// `FooPtrOutput` that read it, in Python a constructor's keyword that differs from `name`, such as `opts_`, and in
    /// TypeScript crd2pulumi's `pulumi_`.
    pub related: Vec<String>,
    /// Its type in the language's syntax.
    pub spelled_type: String,
    /// For an input, whether a program must set it. For an output, whether its type promises a value.
    pub required: bool,
    /// Its type in the model, which shows the lists and maps around `target`.
    pub ty: Type,
    /// The object or enum inside its type, unless that is of the official Kubernetes SDK.
    pub target: Option<TypeKey>,
}

/// An enum with a name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EnumSymbols {
    /// Its name.
    pub symbol: Symbol,
    /// Each value with the name of its constant, in the CRD's order.
    pub constants: Vec<(Literal, String)>,
}

/// What an SDK calls one property of a Kind.
#[derive(Clone, Copy, Debug)]
pub struct PropertySymbols<'a> {
    /// The Kind's resource.
    pub resource: &'a ResourceSymbols,
    /// The type that has the member.
    pub owner: &'a Symbol,
    /// The member.
    pub member: &'a MemberSymbol,
    /// The object or enum that the member holds, if the SDK has a name for it.
    pub value_type: Option<&'a Symbol>,
}

impl Symbols {
    /// The resource that creates objects with this `apiVersion` and `kind`.
    pub fn resource(&self, api_version: &str, kind: &str) -> Option<&ResourceSymbols> {
        self.resources
            .iter()
            .filter(|(_, resource)| resource.api_version == api_version && resource.kind == kind)
            .min_by_key(|((_, role), _)| *role)
            .map(|(_, resource)| resource)
    }

    /// The names for a property path such as `["spec", "ports", "name"]`, which leaves out indexes and map keys.
    pub fn property(&self, api_version: &str, kind: &str, side: Side, path: &[&str]) -> Option<PropertySymbols<'_>> {
        let resource = self.resource(api_version, kind)?;
        let (last, parents) = path.split_last()?;
        let mut owner = side.pick(&resource.args, &resource.class);
        for key in parents {
            owner = self.object_in(owner.member(key)?, side)?;
        }
        let member = owner.member(last)?;
        let value_type = match self.object_in(member, side) {
            Some(object) => Some(&object.symbol),
            None => member.target.as_ref().and_then(|key| self.enums.get(key)).map(|found| &found.symbol),
        };
        Some(PropertySymbols { resource, owner: &owner.symbol, member, value_type })
    }

    /// The type for a list or map of `element`, which is in the same package as the element. `wrappers` names the
    /// lists and maps from the inside out: in Go, `FooArgs` and `ArrayMap` usually give `FooArrayMap`.
    pub fn collection(&self, element: &Symbol, wrappers: &str) -> Option<&str> {
        self.collections.get(&[element.import.clone(), element.name.clone(), wrappers.into()]).map(String::as_str)
    }

    /// The object type that a member holds.
    pub fn object_in(&self, member: &MemberSymbol, side: Side) -> Option<&ObjectSymbols> {
        self.objects.get(&(member.target.clone()?, side))
    }
}

impl ObjectSymbols {
    /// The member for a key of the schema.
    pub fn member(&self, key: &str) -> Option<&MemberSymbol> {
        self.members.iter().find(|member| member.key == key)
    }
}

/// Joins the symbols of a package's modules, after which a path can lead from one module into another.
impl FromIterator<Self> for Symbols {
    fn from_iter<I: IntoIterator<Item = Self>>(modules: I) -> Self {
        let mut all = Self::default();
        for module in modules {
            all.modules.extend(module.modules);
            all.resources.extend(module.resources);
            all.objects.extend(module.objects);
            all.enums.extend(module.enums);
            all.collections.extend(module.collections);
            all.has_union_types |= module.has_union_types;
        }
        all
    }
}

//! The projection of a schema that SDKs are made from: properties are sorted, and combinators are folded in.

use serde::{Deserialize, Serialize};

use crate::{Gvk, Unhashed};

/// One schema node.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Schema {
    /// `type`.
    pub json_type: Option<JsonType>,
    /// `description`, or nothing.
    pub description: Box<str>,
    /// Sorted by name. Includes those declared only inside `allOf`, `anyOf` or `oneOf`.
    pub properties: Box<[Property]>,
    /// `items`.
    pub items: Option<Box<Schema>>,
    /// `additionalProperties`.
    pub undeclared: Undeclared,
    /// `nullable`.
    pub nullable: bool,
    /// `x-kubernetes-preserve-unknown-fields`.
    pub preserves_unknown: bool,
    /// `x-kubernetes-int-or-string`.
    pub int_or_string: bool,
    /// `x-kubernetes-embedded-resource`.
    pub embedded: bool,
    /// Declared only in a branch of `anyOf` or `oneOf`, so a valid value may break its constraints and those below it.
    pub conditional: bool,
    /// The keywords that constrain a value without changing its type, in the order of [`Keyword`].
    pub facts: Box<[Fact]>,
    /// The `message` of each CEL rule that has one.
    pub rule_messages: Box<[Box<str>]>,
    /// What else the API server checks, if anything.
    pub checks: Unhashed<Option<Box<Checks>>>,
    /// The object that `$ref` leads to. Only an OpenAPI document has any.
    pub reference: Option<Box<Reference>>,
}

impl Schema {
    /// The value of a keyword, as JSON.
    pub fn fact(&self, keyword: Keyword) -> Option<&str> {
        self.facts.iter().find(|fact| fact.keyword == keyword).map(|fact| &*fact.json)
    }

    pub(crate) fn checks_mut(&mut self) -> &mut Checks {
        self.checks.0.get_or_insert_default()
    }

    /// The schema of a map's values.
    pub fn values(&self) -> Option<&Self> {
        if let Undeclared::Values(values) = &self.undeclared { Some(values) } else { None }
    }

    /// The schemas of the properties, the items and a map's values.
    pub(crate) fn children(&self) -> impl Iterator<Item = &Self> {
        let properties = self.properties.iter().map(|property| &property.schema);
        properties.chain(self.items.as_deref()).chain(self.values())
    }

    /// The property of that name.
    pub fn property(&self, name: &str) -> Option<&Property> {
        let index = self.properties.binary_search_by(|property| (*property.name).cmp(name)).ok()?;
        self.properties.get(index)
    }
}

/// Bounds and required keys that an API server checks and that no SDK shows. `diff` compares them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checks {
    /// The constraints in the branches of `allOf`.
    pub facts: Vec<Fact>,
    /// The keys that those branches require, and those that the schema requires and does not declare.
    pub required: Vec<String>,
}

/// What a `$ref` leads to.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Reference {
    /// A type that SDKs take from the official one.
    Official(Official),
    /// Another definition.
    Type(Gvk),
}

/// The types of `meta/v1` that every group uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "named as in Kubernetes")]
pub enum Official {
    Condition,
    LabelSelector,
    ListMeta,
    ObjectMeta,
}

/// A declared property of an object.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Property {
    /// Its key in the object.
    pub name: Box<str>,
    /// Whether `required` lists it, in the object or in a branch of the object's `allOf`.
    pub required: bool,
    /// Its schema.
    pub schema: Schema,
}

/// What an object says of keys that it does not declare.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Undeclared {
    /// Nothing, or `false`.
    #[default]
    Absent,
    /// Their values follow a schema. `true` is the empty schema.
    Values(Box<Schema>),
}

/// The values of `type`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "named as in JSON Schema")]
pub enum JsonType {
    Array,
    Boolean,
    Integer,
    Number,
    Object,
    String,
}

/// A keyword and its value, such as `maxLength: 63`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fact {
    /// The keyword.
    pub keyword: Keyword,
    /// Its value as one line of JSON.
    pub json: Box<str>,
}

/// The keywords kept as [`Fact`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "named as in JSON Schema")]
pub enum Keyword {
    Default,
    Enum,
    Format,
    Pattern,
    Minimum,
    ExclusiveMinimum,
    Maximum,
    ExclusiveMaximum,
    MultipleOf,
    MinLength,
    MaxLength,
    MinItems,
    MaxItems,
    MinProperties,
    MaxProperties,
}

impl Keyword {
    /// Its key in a schema.
    pub fn key(self) -> String {
        let name = format!("{self:?}");
        name[..1].to_lowercase() + &name[1..]
    }

    pub(crate) fn named(key: &str) -> Option<Self> {
        Some(match key {
            "default" => Self::Default,
            "enum" => Self::Enum,
            "format" => Self::Format,
            "pattern" => Self::Pattern,
            "minimum" => Self::Minimum,
            "exclusiveMinimum" => Self::ExclusiveMinimum,
            "maximum" => Self::Maximum,
            "exclusiveMaximum" => Self::ExclusiveMaximum,
            "multipleOf" => Self::MultipleOf,
            "minLength" => Self::MinLength,
            "maxLength" => Self::MaxLength,
            "minItems" => Self::MinItems,
            "maxItems" => Self::MaxItems,
            "minProperties" => Self::MinProperties,
            "maxProperties" => Self::MaxProperties,
            _ => return None,
        })
    }
}

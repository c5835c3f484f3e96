//! A place in a schema, seen both as the projection that SDKs are made from and as it is written.

use std::collections::BTreeMap;

use crdsmith_schema::{Form, Gvk, JsonType, Reference, Schema};
use serde_json::Value;

use crate::side::Side;

/// The projection has the structure, the types and the bounds. The written form has all other keywords.
#[derive(Clone)]
pub(super) struct Node<'a> {
    pub schema: &'a Schema,
    /// Every written schema that a value here must satisfy: the node's own, and those under `allOf` here or above.
    pub written: Vec<&'a Value>,
    /// Whether the API server keeps undeclared keys here.
    pub keeps_unknown: bool,
    /// Whether the CRD switches pruning off as a whole, as `apiextensions.k8s.io/v1beta1` did.
    is_pruning_off: bool,
    /// Whether a check of the enclosing object may depend on whether this key is present, as `oneOf` often does.
    pub is_presence_checked: bool,
}

impl<'a> Node<'a> {
    /// The root of a definition. `enforced` is its parsed [`crate::Enforced`].
    pub fn root(schema: &'a Schema, enforced: &'a Value) -> Self {
        let is_pruning_off = enforced["preserveUnknownFields"] == true;
        let written = with_all_of([&enforced["schema"]]);
        Self { schema, written, keeps_unknown: schema.preserves_unknown, is_pruning_off, is_presence_checked: false }
    }

    pub fn property(&self, key: &str) -> Option<Self> {
        Some(self.child(&self.schema.property(key)?.schema, |written| &written["properties"][key]))
    }

    /// A list that keeps unknown keys does so for its items.
    pub fn items(&self) -> Option<Self> {
        let items = self.child(self.schema.items.as_deref()?, |written| &written["items"]);
        Some(Self { keeps_unknown: items.keeps_unknown || self.keeps_unknown, ..items })
    }

    pub fn values(&self) -> Option<Self> {
        Some(self.child(self.schema.values()?, |written| &written["additionalProperties"]))
    }

    /// Every written value of a keyword.
    pub fn keyword(&self, keyword: &str) -> impl Iterator<Item = &'a Value> {
        self.written.iter().filter_map(move |&written| written.get(keyword))
    }

    /// The named type that the node's `$ref` leads to.
    pub fn named_type(&self) -> Option<&'a Gvk> {
        if let Reference::Type(gvk) = self.schema.reference.as_deref()? { Some(gvk) } else { None }
    }

    fn child(&self, schema: &'a Schema, step: impl Fn(&'a Value) -> &'a Value) -> Self {
        let written = with_all_of(self.written.iter().map(|&written| step(written)));
        let keeps_unknown = schema.preserves_unknown || self.is_pruning_off;
        let checks = ["maxProperties", "oneOf", "not", "x-kubernetes-validations"];
        let is_presence_checked = checks.iter().any(|keyword| self.keyword(keyword).next().is_some());
        Self { schema, written, keeps_unknown, is_pruning_off: self.is_pruning_off, is_presence_checked }
    }
}

fn with_all_of<'a>(schemas: impl IntoIterator<Item = &'a Value>) -> Vec<&'a Value> {
    let mut all: Vec<&Value> = schemas.into_iter().filter(|schema| schema.is_object()).collect();
    let mut next = 0;
    while let Some(&schema) = all.get(next) {
        all.extend(schema["allOf"].as_array().into_iter().flatten());
        next += 1;
    }
    all
}

/// The definitions of one side that a `$ref` may lead to.
pub(super) struct Schemas<'a> {
    referable: BTreeMap<&'a Gvk, (&'a Schema, Value)>,
}

impl<'a> Schemas<'a> {
    pub fn new(side: &'a Side) -> Self {
        let from_documents = side.definitions.iter().filter(|(_, definition)| definition.form != Form::Crd);
        let referable = from_documents.map(|(gvk, definition)| {
            (gvk, (&definition.schema, side.enforced.get(gvk).map(|it| it.parse()).unwrap_or_default()))
        });
        Self { referable: referable.collect() }
    }

    /// Whether a definition is from an OpenAPI document, whose definitions refer to each other.
    pub fn may_be_referred_to(&self, gvk: &Gvk) -> bool {
        self.referable.contains_key(gvk)
    }

    /// Follows a `$ref`. There is no schema for a type that SDKs take from the official SDK.
    pub fn resolve<'n>(&'n self, node: &Node<'n>) -> Option<Node<'n>> {
        if node.schema.reference.is_none() {
            return Some(node.clone());
        }
        let (schema, enforced) = self.referable.get(node.named_type()?)?;
        Some(Node::root(schema, enforced))
    }
}

/// Such as "array". Only an object can be the target of a `$ref`.
pub(super) fn type_name(schema: &Schema) -> &'static str {
    match schema.json_type {
        _ if schema.reference.is_some() => "object",
        _ if schema.int_or_string => "int-or-string",
        Some(JsonType::Boolean) => "boolean",
        Some(JsonType::Integer) => "integer",
        Some(JsonType::Number) => "number",
        Some(JsonType::String) => "string",
        Some(JsonType::Array) => "array",
        Some(JsonType::Object) => "object",
        None if schema.items.is_some() => "array",
        None if schema.values().is_some() || !schema.properties.is_empty() => "object",
        None => "any",
    }
}

/// Such as "array of string".
pub(super) fn describe_type(schema: &Schema) -> String {
    match (&schema.items, schema.values().filter(|_| schema.properties.is_empty())) {
        (Some(items), _) => format!("array of {}", describe_type(items)),
        (None, Some(values)) => format!("map of {}", describe_type(values)),
        (None, None) => type_name(schema).into(),
    }
}

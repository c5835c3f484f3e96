//! A schema in the form that the checks read.

use std::collections::BTreeMap;

use crdsmith_schema::{Rule, WholeSchema};
use serde_json::Value;

use crate::json;

/// One node of a schema. A keyword whose value has the wrong type is left out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Node {
    pub value_type: Option<ValueType>,
    /// The name of the type in an OpenAPI document that stands for this node.
    pub reference: Option<String>,
    pub is_nullable: bool,
    pub default: Option<Value>,
    pub allowed_values: Vec<Value>,
    pub format: Option<String>,
    pub pattern: Option<String>,
    pub minimum: Bound,
    pub maximum: Bound,
    pub multiple_of: Option<f64>,
    pub length: Count,
    pub item_count: Count,
    pub property_count: Count,
    pub items: Option<Box<Node>>,
    pub list_type: ListType,
    pub list_keys: Vec<String>,
    pub properties: BTreeMap<String, Node>,
    pub additional: Additional,
    pub required: Vec<String>,
    pub preserves_unknown_fields: bool,
    /// Whether the value is a Kubernetes object, with `apiVersion`, `kind` and `metadata`. A root always is.
    pub is_resource: bool,
    pub all_of: Vec<Node>,
    pub any_of: Vec<Node>,
    pub one_of: Vec<Node>,
    pub not: Option<Box<Node>>,
    pub rules: Vec<CelRule>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ValueType {
    Array,
    Boolean,
    Integer,
    IntOrString,
    Number,
    Object,
    String,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Bound {
    pub limit: Option<f64>,
    pub is_exclusive: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Count {
    pub least: Option<i64>,
    pub most: Option<i64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ListType {
    #[default]
    Atomic,
    Set,
    Map,
}

/// `additionalProperties`.
#[derive(Clone, Debug, Default)]
pub(crate) enum Additional {
    #[default]
    Unset,
    Forbidden,
    Any,
    Values(Box<Node>),
}

/// One entry of `x-kubernetes-validations`.
#[derive(Clone, Debug)]
pub(crate) struct CelRule {
    pub text: String,
    pub message: Option<String>,
    pub message_expression: Option<String>,
    pub field_path: Option<String>,
    pub has_optional_old_self: bool,
}

/// The fields that every Kubernetes object has, whether or not its schema declares them.
pub(crate) const RESOURCE_FIELDS: [&str; 3] = ["apiVersion", "kind", "metadata"];

impl Node {
    /// The schema of a whole Kubernetes object.
    pub fn root(schema: &Value) -> Self {
        Self { is_resource: true, ..Self::new(schema) }
    }

    pub fn new(schema: &Value) -> Self {
        let mut node = Self::default();
        for (keyword, value) in json::entries(schema).filter(|(_, value)| !value.is_null()) {
            node.set(keyword, value);
        }
        if schema["x-kubernetes-int-or-string"] == true {
            node.value_type = Some(ValueType::IntOrString);
        }
        // OpenAPI 3 wraps a reference in `allOf` to put a description beside it.
        if let [only] = node.all_of.as_mut_slice() {
            node.reference = node.reference.or(only.reference.take());
        }
        node.rules = WholeSchema::new(schema).into_iter().flat_map(WholeSchema::rules).map(CelRule::new).collect();
        node
    }

    fn set(&mut self, keyword: &str, value: &Value) {
        let text = || json::known_text(value).map(str::to_owned);
        let texts = || json::items(value).iter().filter_map(Value::as_str).map(str::to_owned).collect();
        let child = || value.is_object().then(|| Box::new(Self::new(value)));
        let branches = || json::items(value).iter().map(Self::new).collect();
        match keyword {
            "type" => self.value_type = value.as_str().and_then(ValueType::named),
            "$ref" => self.reference = value.as_str().and_then(|pointer| pointer.rsplit('/').next()).map(str::to_owned),
            "nullable" => self.is_nullable = value == true,
            "default" => self.default = Some(value.clone()),
            "enum" => self.allowed_values = json::items(value).to_vec(),
            "format" => self.format = text(),
            "pattern" => self.pattern = text(),
            "minimum" => self.minimum.limit = value.as_f64(),
            "maximum" => self.maximum.limit = value.as_f64(),
            "exclusiveMinimum" => self.minimum.is_exclusive = value == true,
            "exclusiveMaximum" => self.maximum.is_exclusive = value == true,
            "multipleOf" => self.multiple_of = value.as_f64(),
            "minLength" => self.length.least = json::whole_number(value),
            "maxLength" => self.length.most = json::whole_number(value),
            "minItems" => self.item_count.least = json::whole_number(value),
            "maxItems" => self.item_count.most = json::whole_number(value),
            "minProperties" => self.property_count.least = json::whole_number(value),
            "maxProperties" => self.property_count.most = json::whole_number(value),
            "items" => self.items = child(),
            "x-kubernetes-list-type" if value == "set" => self.list_type = ListType::Set,
            "x-kubernetes-list-type" if value == "map" => self.list_type = ListType::Map,
            "x-kubernetes-list-map-keys" => self.list_keys = texts(),
            "properties" => {
                self.properties =
                    json::entries(value).map(|(name, child)| (name.to_owned(), Self::new(child))).collect();
            }
            "additionalProperties" if value == false => self.additional = Additional::Forbidden,
            "additionalProperties" => self.additional = child().map_or(Additional::Any, Additional::Values),
            "required" => self.required = texts(),
            "x-kubernetes-preserve-unknown-fields" => self.preserves_unknown_fields = value == true,
            "x-kubernetes-embedded-resource" => self.is_resource = value == true,
            "allOf" => self.all_of = branches(),
            "anyOf" => self.any_of = branches(),
            "oneOf" => self.one_of = branches(),
            "not" => self.not = child(),
            _ => {}
        }
    }

    /// The schema of a property, or of the values of a map.
    pub fn field(&self, name: &str) -> Option<&Self> {
        self.properties.get(name).or(self.map_values())
    }

    pub fn map_values(&self) -> Option<&Self> {
        match &self.additional {
            Additional::Values(values) => Some(values),
            _ => None,
        }
    }

    pub fn property_names(&self) -> impl Iterator<Item = &str> {
        self.properties.keys().map(String::as_str)
    }

    /// Whether the field is `apiVersion`, `kind` or `metadata` of a Kubernetes object.
    pub fn is_resource_field(&self, name: &str) -> bool {
        self.is_resource && RESOURCE_FIELDS.contains(&name)
    }

    /// The values that identify an item of a list of type `map`.
    pub fn key_of<'v>(&self, item: &'v Value) -> Vec<&'v Value> {
        self.list_keys.iter().map(|key| &item[key]).collect()
    }
}

impl ValueType {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "array" => Self::Array,
            "boolean" => Self::Boolean,
            "integer" => Self::Integer,
            "number" => Self::Number,
            "object" => Self::Object,
            "string" => Self::String,
            _ => return None,
        })
    }

    pub fn of(value: &Value) -> Option<Self> {
        Some(match value {
            Value::Null => return None,
            Value::Bool(_) => Self::Boolean,
            Value::Number(_) if json::whole_number(value).is_some() => Self::Integer,
            Value::Number(_) => Self::Number,
            Value::String(_) => Self::String,
            Value::Array(_) => Self::Array,
            Value::Object(_) => Self::Object,
        })
    }

    pub fn includes(self, other: Self) -> bool {
        self == other
            || matches!(
                (self, other),
                (Self::Number | Self::IntOrString, Self::Integer) | (Self::IntOrString, Self::String)
            )
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Self::Array => "a list",
            Self::Boolean => "a boolean",
            Self::Integer => "an integer",
            Self::IntOrString => "an integer or a string",
            Self::Number => "a number",
            Self::Object => "an object",
            Self::String => "a string",
        }
    }
}

impl CelRule {
    fn new(rule: Rule<'_>) -> Self {
        let if_set = |text: Option<&str>| text.map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned);
        Self {
            text: rule.rule.trim().to_owned(),
            message: if_set(rule.message),
            message_expression: if_set(rule.message_expression),
            field_path: if_set(rule.field_path),
            has_optional_old_self: rule.optional_old_self,
        }
    }
}

/// Follows a path such as `.tls['ca.crt']` through a schema. Gives the names along the path and the schema at its end.
pub(crate) fn follow_field_path<'n>(start: &'n Node, field_path: &str) -> Option<(Vec<String>, &'n Node)> {
    let (mut names, mut node, mut rest) = (Vec::new(), start, field_path);
    while !rest.is_empty() {
        let (name, after) = match rest.strip_prefix("['") {
            Some(quoted) => quoted.split_once("']")?,
            None => {
                let dotted = rest.strip_prefix('.')?;
                dotted.split_at(dotted.find(['.', '[', ']']).unwrap_or(dotted.len()))
            }
        };
        let name = name.replace("\\'", "'").replace("\\\\", "\\");
        (node, rest) = (node.field(&name)?, after);
        names.push(name);
    }
    Some((names, node))
}

//! A node of a CRD's schema as it is written: combinators stay apart, and CEL rules keep their messages.

use serde_json::Value;

use super::{if_set, items, strings};

/// A view of one schema node. [`crate::Schema`] is the projection of it that SDKs are made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WholeSchema<'a>(&'a Value);

/// One entry of `x-kubernetes-validations`.
#[derive(Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "named as in Kubernetes")]
pub struct Rule<'a> {
    pub rule: &'a str,
    pub message: Option<&'a str>,
    pub message_expression: Option<&'a str>,
    pub reason: Option<&'a str>,
    pub field_path: Option<&'a str>,
    pub optional_old_self: bool,
}

/// `x-kubernetes-list-type`.
#[derive(Debug, PartialEq, Eq)]
pub enum ListType<'a> {
    /// Items may repeat. This is the default.
    Atomic,
    /// No item may repeat.
    Set,
    /// No two items may agree in all of these properties, which are `x-kubernetes-list-map-keys`.
    Map(Vec<&'a str>),
}

impl<'a> WholeSchema<'a> {
    /// `None` unless the value is a mapping.
    pub fn new(value: &'a Value) -> Option<Self> {
        value.is_object().then_some(Self(value))
    }

    /// The node as JSON.
    pub fn value(self) -> &'a Value {
        self.0
    }

    /// The value of any keyword, such as `maxLength`.
    pub fn keyword(self, name: &str) -> Option<&'a Value> {
        if_set(&self.0[name])
    }

    /// `properties`, in the order written. A property without a schema takes any value.
    pub fn properties(self) -> impl Iterator<Item = (&'a str, Self)> {
        self.0["properties"].as_object().into_iter().flatten().map(|(name, schema)| (name.as_str(), Self(schema)))
    }

    /// One of `properties`.
    pub fn property(self, name: &str) -> Option<Self> {
        self.0["properties"].get(name).map(Self)
    }

    /// `required`.
    pub fn required(self) -> Vec<&'a str> {
        strings(&self.0["required"])
    }

    /// The schema under `items`, `additionalProperties` or `not`.
    pub fn child(self, keyword: &str) -> Option<Self> {
        Self::new(&self.0[keyword])
    }

    /// The branches of `allOf`, `anyOf` or `oneOf`.
    pub fn branches(self, keyword: &str) -> Vec<Self> {
        items(&self.0[keyword]).iter().map(Self).collect()
    }

    /// The CEL rules.
    pub fn rules(self) -> Vec<Rule<'a>> {
        let read_rule = |entry: &'a Value| {
            Some(Rule {
                rule: entry["rule"].as_str()?,
                message: entry["message"].as_str(),
                message_expression: entry["messageExpression"].as_str(),
                reason: entry["reason"].as_str(),
                field_path: entry["fieldPath"].as_str(),
                optional_old_self: entry["optionalOldSelf"] == true,
            })
        };
        items(&self.0["x-kubernetes-validations"]).iter().filter_map(read_rule).collect()
    }

    /// What makes two items of a list the same item.
    pub fn list_type(self) -> ListType<'a> {
        match self.0["x-kubernetes-list-type"].as_str() {
            Some("set") => ListType::Set,
            Some("map") => ListType::Map(strings(&self.0["x-kubernetes-list-map-keys"])),
            _ => ListType::Atomic,
        }
    }
}

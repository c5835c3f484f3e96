//! What an API server enforces for one version of a Kind, in a normal form.
//!
//! The form leaves out what no object's fate depends on: descriptions, metadata, messages, printer columns, the order
//! of `required` and of CEL rules, and settings that only repeat their default. So a CRD in a chart and the same CRD
//! read back from a cluster have the same form.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::schema::Keyword;
use crate::yaml::{Entry, Node};

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Enforced<'n> {
    pub plural: Option<&'n str>,
    pub list_kind: &'n str,
    pub scope: Option<&'n str>,
    pub served: bool,
    pub deprecated: bool,
    pub preserve_unknown_fields: bool,
    pub subresources: Subresources<'n>,
    /// Sorted.
    pub selectable_fields: Vec<&'n str>,
    pub schema: Option<EnforcedSchema<'n>>,
}

#[derive(Default, Serialize)]
pub(crate) struct Subresources<'n> {
    pub status: bool,
    pub scale: Option<&'n Node<'n>>,
}

impl Enforced<'_> {
    pub fn digest(&self) -> blake3::Hash {
        // Every key is a string, so serialising cannot fail.
        blake3::hash(&serde_json::to_vec(self).unwrap_or_default())
    }

    pub fn to_value(&self) -> Value {
        serde_json::to_value(self).unwrap_or_default()
    }
}

/// A schema node, which is serialised with only the keywords that an API server acts on.
pub(crate) struct EnforcedSchema<'n>(pub &'n Node<'n>);

impl Serialize for EnforcedSchema<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let entries = match self.0 {
            Node::Map(_) | Node::Null => self.0.entries(),
            Node::List(branches) => return serializer.collect_seq(branches.iter().map(EnforcedSchema)),
            // Such as `additionalProperties: true`.
            scalar => return scalar.serialize(serializer),
        };
        let mut map = serializer.serialize_map(None)?;
        for Entry { key, value, .. } in entries {
            match &**key {
                _ if matches!(value, Node::Null) => {}
                "description" => {}
                "default" => map.serialize_entry(key, value)?,
                "items" | "additionalProperties" | "not" => map.serialize_entry(key, &EnforcedSchema(value))?,
                _ if is_empty(value) => {}
                "type" => map.serialize_entry(key, value)?,
                "properties" => map.serialize_entry(key, &EnforcedProperties(value))?,
                "allOf" | "anyOf" | "oneOf" => map.serialize_entry(key, &EnforcedSchema(value))?,
                "required" | "x-kubernetes-list-map-keys" => {
                    map.serialize_entry(key, &sorted(value.items().iter().filter_map(Node::as_text)))?;
                }
                "x-kubernetes-validations" => map.serialize_entry(key, &sorted(value.items().iter().map(rule)))?,
                "x-kubernetes-list-type" if value.as_text() == Some("atomic") => {}
                "x-kubernetes-map-type" if value.as_text() == Some("granular") => {}
                "$ref"
                | "nullable"
                | "uniqueItems"
                | "x-kubernetes-embedded-resource"
                | "x-kubernetes-int-or-string"
                | "x-kubernetes-list-type"
                | "x-kubernetes-map-type"
                | "x-kubernetes-preserve-unknown-fields" => map.serialize_entry(key, value)?,
                other if Keyword::named(other).is_some() => map.serialize_entry(key, value)?,
                _ => {}
            }
        }
        map.end()
    }
}

struct EnforcedProperties<'n>(&'n Node<'n>);

impl Serialize for EnforcedProperties<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.entries().iter().map(|entry| (&entry.key, EnforcedSchema(&entry.value))))
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
struct EnforcedRule<'n> {
    rule: &'n str,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    optional_old_self: bool,
}

fn rule<'n>(validation: &'n Node<'_>) -> EnforcedRule<'n> {
    EnforcedRule {
        rule: validation.text_at("rule").unwrap_or_default().trim(),
        optional_old_self: matches!(validation.get("optionalOldSelf"), Node::Bool(true)),
    }
}

/// Whether an API server would drop the value when it stores the CRD.
fn is_empty(value: &Node<'_>) -> bool {
    match value {
        Node::Null | Node::Bool(false) => true,
        Node::Bool(true) | Node::Number(_) => false,
        Node::Text(text) => text.is_empty(),
        Node::List(items) => items.is_empty(),
        Node::Map(entries) => entries.is_empty(),
    }
}

pub(crate) fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items.dedup();
    items
}

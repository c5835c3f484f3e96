//! What an API server enforces for one definition, kept as compact text until it is compared.

use crdsmith_schema::Whole;
use serde_json::Value;

/// The keywords that only document a schema.
const DOCUMENTATION: [&str; 7] = ["$comment", "$schema", "description", "example", "externalDocs", "id", "title"];

/// The settings and the schema of a definition, without descriptions and messages.
///
/// A parsed form of a large package would take many times the memory.
#[derive(Debug, PartialEq, Eq)]
pub struct Enforced(String);

impl Enforced {
    /// Takes [`Whole::enforced`], and adds what matters only when a CRD is replaced.
    pub fn new(whole: Whole, version: &str) -> Self {
        let Whole { crd, mut enforced } = whole;
        if let Some(crd) = crd
            && let Some(version) = crd.version(version)
            && enforced.is_object()
        {
            enforced["storage"] = version.is_storage().into();
            enforced["conversion"] = crd.conversion().and_then(|it| it["strategy"].as_str()).unwrap_or("None").into();
            if let Some(schema) = version.schema() {
                add_unknown_keywords(schema.value(), &mut enforced["schema"]);
            }
        }
        Self(enforced.to_string())
    }

    pub(crate) fn parse(&self) -> Value {
        serde_json::from_str(&self.0).unwrap_or_default()
    }
}

/// The normal form has only the keywords that today's API servers act on. A later server may act on another, so a
/// change to any other keyword must show too.
fn add_unknown_keywords(written: &Value, normal: &mut Value) {
    match (written, normal) {
        (Value::Array(written), Value::Array(normal)) => {
            written.iter().zip(normal).for_each(|(written, normal)| add_unknown_keywords(written, normal));
        }
        (Value::Object(written), Value::Object(normal)) => {
            for (keyword, value) in written {
                match (keyword.as_str(), normal.get_mut(keyword)) {
                    ("properties", Some(Value::Object(properties))) => {
                        properties.iter_mut().for_each(|(name, schema)| add_unknown_keywords(&value[name], schema));
                    }
                    ("items" | "additionalProperties" | "not" | "allOf" | "anyOf" | "oneOf", Some(inner)) => {
                        add_unknown_keywords(value, inner);
                    }
                    (_, None) if may_matter(keyword, value) => _ = normal.insert(keyword.clone(), value.clone()),
                    _ => {}
                }
            }
        }
        _ => {}
    }
}

/// Whether a keyword that the normal form lacks could have an effect.
fn may_matter(keyword: &str, value: &Value) -> bool {
    let is_for_other_tools = keyword.starts_with("x-") && !keyword.starts_with("x-kubernetes-");
    let is_default = match value {
        Value::Null | Value::Bool(false) => true,
        Value::Bool(true) | Value::Number(_) => false,
        Value::String(text) => {
            matches!(
                (keyword, &**text),
                (_, "") | ("x-kubernetes-list-type", "atomic") | ("x-kubernetes-map-type", "granular")
            )
        }
        Value::Array(items) => items.is_empty(),
        Value::Object(entries) => entries.is_empty(),
    };
    !DOCUMENTATION.contains(&keyword) && !is_for_other_tools && !is_default
}

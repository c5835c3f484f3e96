//! Small random CRDs, nearly all of which an API server accepts.

use fastrand::Rng;
use serde_json::{Value, json};

use super::pick;

/// Few enough that they meet, and chosen to clash in some language: with each other, with the names of nested types,
/// or with what an SDK adds itself.
pub const KEYS: [&str; 18] = [
    "retry",
    "policy",
    "retryPolicy",
    "tlsCa",
    "tls_ca",
    "TlsCa",
    "patch",
    "list",
    "items",
    "args",
    "array",
    "output",
    "id",
    "Id",
    "opts",
    "otherProperties",
    "isSecret",
    "getIsSecret",
];
pub const WORDS: [&str; 6] = ["fast", "Fast", "slow", "a-b", "a_b", ""];

#[derive(Clone, PartialEq)]
pub struct RandomCrd {
    pub group: String,
    pub kind: &'static str,
    pub has_status_subresource: bool,
    pub schema: Value,
}

impl RandomCrd {
    pub fn new(group: &str, kind: &'static str, rng: &mut Rng) -> Self {
        let mut schema = json!({"type": "object", "properties": {"spec": object(2, rng), "status": object(0, rng)}});
        if rng.u8(..3) == 0 {
            schema["properties"][pick(rng, &KEYS)] = any_schema(1, rng);
        }
        if rng.u8(..5) == 0 {
            schema["x-kubernetes-preserve-unknown-fields"] = true.into();
        }
        Self { group: group.into(), kind, has_status_subresource: rng.u8(..4) > 0, schema }
    }

    pub fn plural(&self) -> String {
        format!("{}s", self.kind.to_lowercase())
    }

    pub fn manifest(&self) -> Value {
        let subresources = if self.has_status_subresource { json!({"status": {}}) } else { json!({}) };
        json!({
            "apiVersion": "apiextensions.k8s.io/v1",
            "kind": "CustomResourceDefinition",
            "metadata": {"name": format!("{}.{}", self.plural(), self.group)},
            "spec": {
                "group": self.group,
                "scope": "Cluster",
                "names": {"kind": self.kind, "plural": self.plural()},
                "versions": [{
                    "name": "v1", "served": true, "storage": true, "subresources": subresources,
                    "schema": {"openAPIV3Schema": self.schema},
                }],
            },
        })
    }
}

/// A schema with at most `depth` objects, lists and maps inside each other.
pub fn any_schema(depth: u32, rng: &mut Rng) -> Value {
    let mut schema = match rng.u8(..if depth == 0 { 6 } else { 12 }) {
        0..=2 => json!({"type": "string"}),
        3 => json!({"type": "integer"}),
        4 => json!({"type": pick(rng, &["boolean", "number"])}),
        5 => json!({"x-kubernetes-int-or-string": true}),
        6 | 7 => json!({"type": "array", "items": any_schema(depth - 1, rng)}),
        8 => json!({"type": "object", "additionalProperties": any_schema(depth - 1, rng)}),
        _ => object(depth - 1, rng),
    };
    for _ in 0..rng.u8(..3) {
        set_keyword(&mut schema, rng);
    }
    schema
}

fn object(depth: u32, rng: &mut Rng) -> Value {
    let mut schema = json!({"type": "object", "properties": {}});
    for _ in 0..rng.u8(1..4) {
        let key = pick(rng, &KEYS);
        schema["properties"][key] = any_schema(depth, rng);
        if rng.u8(..4) == 0 {
            schema["required"] = json!([key]);
        }
    }
    schema
}

pub fn property_names(schema: &Value) -> Vec<String> {
    schema["properties"].as_object().into_iter().flat_map(|properties| properties.keys().cloned()).collect()
}

/// Sets or replaces a keyword that suits the schema's type.
pub fn set_keyword(schema: &mut Value, rng: &mut Rng) {
    let choices = keywords_for(schema, rng);
    let chosen = &choices[rng.usize(..choices.len())];
    schema.as_object_mut().unwrap().extend(chosen.as_object().unwrap().clone());
}

fn keywords_for(schema: &Value, rng: &mut Rng) -> Vec<Value> {
    let (low, high) = (rng.u8(..3), rng.u8(1..5));
    let rule = |rule: String| json!({"x-kubernetes-validations": [{"rule": rule}]});
    let mut choices = match schema["type"].as_str() {
        Some("string") => vec![
            json!({"enum": rng.choose_multiple(WORDS, high.into())}),
            json!({"enum": WORDS[..usize::from(high)]}),
            json!({"minLength": low}),
            json!({"maxLength": high}),
            json!({"pattern": pick(rng, &["^f", "^[a-z]*$"])}),
            json!({"default": "fast"}),
            json!({"x-kubernetes-int-or-string": true}),
            json!({"allOf": [{"maxLength": high}]}),
            json!({"not": {"enum": [pick(rng, &WORDS)]}}),
        ],
        Some("integer" | "number") => vec![
            json!({"enum": Vec::from_iter(0..high)}),
            json!({"minimum": low, "exclusiveMinimum": rng.bool()}),
            json!({"maximum": high, "exclusiveMaximum": rng.bool()}),
            json!({"multipleOf": high}),
            json!({"format": pick(rng, &["int32", "int64"])}),
            json!({"default": 2}),
            json!({"anyOf": Vec::from_iter((0..high).map(|number| json!({"enum": [number]})))}),
            rule(format!("self > {low}")),
        ],
        Some("array") => {
            let mut choices = vec![json!({"minItems": low}), json!({"maxItems": high})];
            if matches!(schema["items"]["type"].as_str(), Some("string" | "integer" | "boolean")) {
                choices.push(json!({"x-kubernetes-list-type": pick(rng, &["set", "atomic"])}));
            }
            if let Some(keys) = schema["items"]["required"].as_array() {
                choices.push(json!({"x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": keys}));
            }
            choices
        }
        Some("object") => {
            let mut choices = vec![json!({"minProperties": low}), json!({"maxProperties": high})];
            let mut names = property_names(schema);
            rng.shuffle(&mut names);
            if !names.is_empty() {
                let branches: Vec<_> = names.iter().take(high.into()).map(|name| json!({"required": [name]})).collect();
                choices.extend([
                    json!({"required": names[..1]}),
                    json!({"required": names}),
                    json!({"x-kubernetes-preserve-unknown-fields": true}),
                    json!({pick(rng, &["allOf", "anyOf", "oneOf"]): branches}),
                ]);
            }
            choices
        }
        Some(_) => Vec::new(),
        None => vec![json!({"anyOf": [{"type": "integer"}, {"type": "string"}]}), json!({"maxLength": high})],
    };
    choices.push(json!({"nullable": true}));
    choices
}

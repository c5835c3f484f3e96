//! Random objects of a CRD. They have the right types and required fields, and often break its other constraints.

use fastrand::Rng;
use serde_json::{Value, json};

use super::crds::{KEYS, RandomCrd, WORDS, property_names};
use super::pick;

/// An object without its `apiVersion`.
pub fn object_of(crd: &RandomCrd, rng: &mut Rng) -> Value {
    let mut object = value_of(&crd.schema, rng);
    object["kind"] = crd.kind.into();
    object["metadata"] = json!({"name": "example"});
    object
}

fn value_of(schema: &Value, rng: &mut Rng) -> Value {
    if let Some(members) = schema["enum"].as_array() {
        return members[rng.usize(..members.len())].clone();
    }
    match schema["type"].as_str() {
        Some("object") => mapping_of(schema, rng),
        Some("array") => (0..rng.u8(..4)).map(|_| value_of(&schema["items"], rng)).collect(),
        Some("boolean") => rng.bool().into(),
        Some("number") => (f64::from(rng.u8(..10)) / 2.0).into(),
        Some("integer") => rng.u8(..5).into(),
        None if rng.bool() => rng.u8(..5).into(),
        _ => pick(rng, &WORDS).into(),
    }
}

fn mapping_of(schema: &Value, rng: &mut Rng) -> Value {
    let mut mapping = json!({});
    if schema["x-kubernetes-preserve-unknown-fields"] == true || schema["additionalProperties"].is_object() {
        for _ in 0..rng.u8(..3) {
            mapping[pick(rng, &KEYS)] = value_of(&schema["additionalProperties"], rng);
        }
    }
    for name in property_names(schema) {
        let is_required = schema["required"].as_array().is_some_and(|required| required.contains(&json!(name)));
        match rng.u8(..8) {
            0 | 1 if !is_required => {}
            2 if !is_required => mapping[&name] = Value::Null,
            _ => mapping[&name] = value_of(&schema["properties"][&name], rng),
        }
    }
    mapping
}

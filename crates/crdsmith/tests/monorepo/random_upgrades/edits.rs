//! Random edits to CRDs.

use fastrand::Rng;
use serde_json::{Value, json};

use super::crds::{KEYS, RandomCrd, any_schema, property_names, set_keyword};
use super::pick;

/// A group that shares a module with the first, one that renames that module, and Kinds that take the names of types.
const NEW_KINDS: [(&str, &str); 6] = [
    ("zoo.example.com", "Bee"),
    ("zoo.example.com", "AntSpec"),
    ("zoo.example.com", "AntPatch"),
    ("zoo.example.com", "AntArray"),
    ("zoo.m.example.com", "Ant"),
    ("zoo.example.org", "AntStatus"),
];

/// Edits the first CRD, or adds a CRD.
pub fn edit_package(crds: &mut Vec<RandomCrd>, rng: &mut Rng) {
    if crds.len() == 1 && rng.u8(..6) == 0 {
        let (group, kind) = pick(rng, &NEW_KINDS);
        crds.push(RandomCrd::new(group, kind, rng));
    } else {
        edit_crd(&mut crds[0], rng);
    }
}

pub fn edit_crd(crd: &mut RandomCrd, rng: &mut Rng) {
    if rng.u8(..30) == 0 {
        crd.has_status_subresource = !crd.has_status_subresource;
        return;
    }
    let mut pointers = Vec::new();
    collect_pointers(&crd.schema, String::new(), &mut pointers);
    let pointer = &pointers[rng.usize(..pointers.len())];
    let schema = crd.schema.pointer_mut(pointer).unwrap();
    let names = property_names(schema);
    match rng.u8(..12) {
        0..=5 if !names.is_empty() => {
            let (key, property) = (pick(rng, &KEYS), any_schema(1, rng));
            schema["properties"].as_object_mut().unwrap().entry(key).or_insert(property);
        }
        // The root of a CRD takes few keywords.
        _ if pointer.is_empty() => {}
        6 if names.len() > 1 => {
            _ = schema["properties"].as_object_mut().unwrap().remove(&names[rng.usize(..names.len())])
        }
        7 => widen_type(schema, rng),
        0..=2 | 8 | 9 => remove_keyword(schema, rng),
        _ => set_keyword(schema, rng),
    }
}

/// The JSON pointer of each schema within `schema`.
fn collect_pointers(schema: &Value, pointer: String, pointers: &mut Vec<String>) {
    for name in property_names(schema) {
        collect_pointers(&schema["properties"][&name], format!("{pointer}/properties/{name}"), pointers);
    }
    for keyword in ["items", "additionalProperties"] {
        if let Some(inner) = schema.get(keyword) {
            collect_pointers(inner, format!("{pointer}/{keyword}"), pointers);
        }
    }
    pointers.push(pointer);
}

fn widen_type(schema: &mut Value, rng: &mut Rng) {
    match (schema["type"].as_str(), rng.u8(..3)) {
        (Some("integer"), 0) => schema["type"] = "number".into(),
        (Some("integer" | "string"), 1) => *schema = json!({"x-kubernetes-int-or-string": true}),
        _ => *schema = json!({"x-kubernetes-preserve-unknown-fields": true}),
    }
}

fn remove_keyword(schema: &mut Value, rng: &mut Rng) {
    let keywords = schema.as_object_mut().unwrap();
    let has_type = keywords.contains_key("type");
    let is_removable = |keyword: &&String| match keyword.as_str() {
        "type" | "properties" | "items" | "additionalProperties" | "x-kubernetes-list-map-keys" => false,
        other => has_type || !other.starts_with("x-kubernetes-"),
    };
    let removable: Vec<String> = keywords.keys().filter(is_removable).cloned().collect();
    if let Some(keyword) = rng.choice(removable) {
        keywords.remove(&keyword);
        if keyword == "x-kubernetes-list-type" {
            keywords.remove("x-kubernetes-list-map-keys");
        }
    }
}

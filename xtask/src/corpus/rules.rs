//! Measures the share of the catalog's CEL rules that `crdsmith validate` can evaluate.
//!
//! Each schema that has rules becomes the `spec` of a Kind of its own, without the constraints that would stop the
//! rules. A value with every field set is then updated to itself, so that transition rules run too.

use std::fs;

use anyhow::{Result, ensure};
use crdsmith_benches::read_tree;
use serde_json::{Map, Value, json};

use super::Corpus;
use super::validate::Validated;
use crate::shell::build_binary;

const RULES: &str = "x-kubernetes-validations";
/// The formats that give a string another type in CEL, each with a value.
const FORMATS: [(&str, &str); 4] =
    [("byte", "MQ=="), ("date", "2030-01-31"), ("date-time", "2030-01-31T12:00:00Z"), ("duration", "1s")];

pub fn share(corpus: &Corpus) -> Result<String> {
    build_binary()?;
    let mut schemas = Vec::new();
    for (_, bytes) in read_tree(&corpus.catalog()?.crds)? {
        if String::from_utf8_lossy(&bytes).contains(RULES) {
            for document in crdsmith_schema::read_documents(&bytes).documents {
                let versions = document.value["spec"]["versions"].as_array().into_iter().flatten();
                versions.for_each(|version| collect(&version["schema"]["openAPIV3Schema"], true, &mut schemas));
            }
        }
    }
    let total: usize = schemas.iter().map(|schema| schema[RULES].as_array().map_or(0, Vec::len)).sum();

    let folder = tempfile::tempdir()?;
    let (crds, preview) = (folder.path().join("crds.json"), folder.path().join("preview.json"));
    let numbered = || schemas.iter().enumerate();
    fs::write(&crds, numbered().map(|(number, schema)| format!("{}\n", crd(number, schema))).collect::<String>())?;
    let steps: Vec<_> = numbered().map(|(number, schema)| update(number, schema)).collect();
    fs::write(&preview, format!("{:#}", json!({ "steps": steps })))?;

    let validated = Validated::run(&preview, Some(&crds))?;
    let obstacle = validated.errors().find(|error| error["code"] != "failed-rule" && error["code"] != "refused-crd");
    ensure!(obstacle.is_none() && validated.summary["unchecked_objects"] == 0, "some rules did not run: {obstacle:?}");
    for warning in validated.diagnostics.iter().filter(|diagnostic| diagnostic["code"] == "unchecked-rule") {
        println!("     {}", warning["message"]);
    }
    let unchecked = validated.summary["unchecked_rules"].as_u64().unwrap_or_default() as usize;
    let verdict = format!("{} of {total} rules can be evaluated", total - unchecked);
    ensure!(total > 0 && unchecked * 100 <= total, verdict);
    Ok(verdict)
}

fn collect(schema: &Value, is_root: bool, found: &mut Vec<Value>) {
    if schema[RULES].is_array() {
        let mut own = types_only(schema);
        own[RULES] = schema[RULES].clone();
        if is_root {
            own["x-kubernetes-embedded-resource"] = true.into();
        }
        found.push(own);
    }
    let children =
        properties(schema).map(|(_, child)| child).chain([&schema["items"], &schema["additionalProperties"]]);
    children.filter(|child| child.is_object()).for_each(|child| collect(child, false, found));
}

fn properties(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flatten()
}

fn types_only(schema: &Value) -> Value {
    let mut kept = Map::new();
    for (keyword, value) in schema.as_object().into_iter().flatten() {
        let value = match keyword.as_str() {
            "type" | "x-kubernetes-int-or-string" | "x-kubernetes-embedded-resource" => value.clone(),
            "format" if FORMATS.iter().any(|(format, _)| value == format) => value.clone(),
            "items" | "additionalProperties" => types_only(value),
            "properties" => Value::from_iter(properties(schema).map(|(name, child)| (name.clone(), types_only(child)))),
            _ => continue,
        };
        kept.insert(keyword.clone(), value);
    }
    kept.into()
}

fn sample(schema: &Value) -> Value {
    match schema["type"].as_str() {
        Some("boolean") => json!(true),
        Some("integer" | "number") => json!(1),
        Some("array") => json!([sample(&schema["items"])]),
        Some("object") if schema["additionalProperties"].is_object() => {
            json!({ "key": sample(&schema["additionalProperties"]) })
        }
        Some("object") => {
            let mut object = Value::from_iter(properties(schema).map(|(name, child)| (name.clone(), sample(child))));
            if schema["x-kubernetes-embedded-resource"] == true {
                (object["apiVersion"], object["kind"]) = (json!("v1"), json!("Sample"));
                object["metadata"] = json!({ "name": "sample" });
            }
            object
        }
        _ => json!(FORMATS.iter().find(|(format, _)| schema["format"] == *format).map_or("1", |(_, value)| *value)),
    }
}

fn crd(number: usize, schema: &Value) -> Value {
    let root = json!({ "type": "object", "properties": { "spec": schema } });
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": { "name": format!("rules{number}.example.com") },
        "spec": {
            "group": "example.com",
            "names": { "kind": format!("Rule{number}"), "plural": format!("rules{number}") },
            "scope": "Namespaced",
            "versions": [{ "name": "v1", "served": true, "storage": true, "schema": { "openAPIV3Schema": root } }],
        },
    })
}

/// A step of a Pulumi preview.
fn update(number: usize, schema: &Value) -> Value {
    let object = json!({ "apiVersion": "example.com/v1", "kind": format!("Rule{number}"), "spec": sample(schema) });
    json!({
        "op": "update",
        "urn": number.to_string(),
        "oldState": { "outputs": object },
        "newState": { "custom": true, "type": format!("kubernetes:example.com/v1:Rule{number}"), "inputs": object },
    })
}

//! Compares what a program sent with the objects that it was converted from. This shares no code with the conversion.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use crdsmith_engine::manifests::Object;
use crdsmith_schema::{Gvk, Located};
use serde_json::{Map, Value, json};

/// The key by which Pulumi marks a secret, whose content is then under `value`.
const SECRET_MARK: &str = "4dabf18193072939515e22adb298388d";
const SERVER_METADATA: [&str; 5] = ["creationTimestamp", "generation", "managedFields", "resourceVersion", "uid"];
const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// Each of `sent` has the keys `type`, `id` and `inputs`.
pub fn compare(
    language: &str,
    objects: &[Object],
    definitions: &BTreeMap<Gvk, Located>,
    mut sent: Vec<Value>,
    imports: bool,
) -> Result<()> {
    ensure!(sent.len() == objects.len(), "{} resources were sent for {} objects", sent.len(), objects.len());
    let mut inputs: Vec<_> = sent.iter().map(|resource| normalized(&resource["inputs"], true, false)).collect();
    let mut faults = Vec::new();
    for object in objects {
        let expected = expected_inputs(language, object, definitions.get(&object.gvk));
        let Some(position) = inputs.iter().position(|found| *found == expected) else {
            let is_namesake =
                |found: &&Value| ["/kind", "/metadata/name"].iter().all(|at| found.pointer(at) == expected.pointer(at));
            faults.push(format!(
                "{}\n  expected {expected}\n  found    {}",
                object.location(&[]),
                json!(inputs.iter().find(is_namesake))
            ));
            continue;
        };
        inputs.remove(position);
        let fault = fault_beside_inputs(language, object, &sent.remove(position), imports);
        faults.extend(fault.map(|fault| format!("{}: {fault}", object.location(&[]))));
    }
    ensure!(faults.is_empty(), faults.join("\n"));
    Ok(())
}

fn expected_inputs(language: &str, object: &Object, located: Option<&Located>) -> Value {
    let sends_null = matches!(language, "nodejs" | "python");
    let mut expected = normalized(&object.document.value, sends_null, false);
    let is_built_in = !object.gvk.group.contains('.') || object.gvk.group.ends_with(".k8s.io");
    let drops_status = located.map_or(is_built_in, |located| located.definition.has_status_subresource);
    let drops_identity = matches!(language, "nodejs" | "java" | "dotnet");
    if let Value::Object(root) = &mut expected {
        root.retain(|key, _| !((drops_status && key == "status") || (drops_identity && (key == "id" || key == "urn"))));
    }
    // Java's runtime sends such a key, but takes it out of what its mocks are given.
    if let Some(Value::Object(spec)) = expected.get_mut("spec").filter(|_| language == "java") {
        spec.retain(|key, _| !key.starts_with("__"));
    }
    if let Some(Value::Object(metadata)) = expected.get_mut("metadata") {
        metadata.retain(|key, _| !SERVER_METADATA.contains(&key.as_str()));
        if let Some(Value::Object(annotations)) = metadata.get_mut("annotations")
            && annotations.remove(LAST_APPLIED).is_some()
            && annotations.is_empty()
        {
            metadata.remove("annotations");
        }
    }
    expected
}

/// The value as the API server takes it: without the marks of secrets, with every number a double, with a quantity as
/// a string, and with the provider's `x_kubernetes_` keys respelled.
fn normalized(value: &Value, keeps_null: bool, is_quantity: bool) -> Value {
    match value {
        Value::Number(number) if is_quantity => json!(number.as_f64().unwrap_or_default().to_string()),
        Value::Number(number) => json!(number.as_f64()),
        Value::Array(items) => items.iter().map(|item| normalized(item, keeps_null, false)).collect(),
        Value::Object(entries) if entries.contains_key(SECRET_MARK) => {
            normalized(&value["value"], keeps_null, is_quantity)
        }
        Value::Object(entries) => {
            let mut normal = Map::new();
            for (key, value) in entries.iter().filter(|(_, value)| keeps_null || !value.is_null()) {
                let respelled = if key.starts_with("x_kubernetes_") { key.replace('_', "-") } else { key.clone() };
                normal.insert(respelled, normalized(value, keeps_null, matches!(key.as_str(), "cpu" | "memory")));
            }
            Value::Object(normal)
        }
        other => other.clone(),
    }
}

fn fault_beside_inputs(language: &str, object: &Object, sent: &Value, imports: bool) -> Option<String> {
    let (Gvk { group, version, kind }, written) = (&object.gvk, &object.document.value);
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let (id, name) = (text(&sent["id"]), text(&written["metadata"]["name"]));
    let ids = if imports {
        vec![format!("{}/{name}", text(&written["metadata"]["namespace"])), name]
    } else {
        vec![String::new()]
    };
    let is_exposed = |key: &&str| written.get(key).is_some() && !sent["inputs"][key].to_string().contains(SECRET_MARK);
    // The provider refuses a type without a group, so `v1` must be `core/v1`.
    if sent["type"] != format!("kubernetes:{group}/{version}:{kind}") {
        Some(format!("the type is {}", sent["type"]))
    } else if !ids.contains(&id) {
        Some(format!("the ID to import is {id:?}"))
    // Java's mocks are given a secret as its plain value.
    } else if &**kind == "Secret" && language != "java" && ["data", "stringData"].iter().any(is_exposed) {
        Some("a value is not marked secret".into())
    } else {
        None
    }
}

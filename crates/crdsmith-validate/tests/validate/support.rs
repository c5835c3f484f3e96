//! Builds CRDs and objects of the Kind `Widget`, and checks them.

#![allow(clippy::unwrap_used, reason = "a helper of tests")]

use crdsmith_diagnostic::Diagnostic;
use crdsmith_schema::{parse_whole, read_documents};
use crdsmith_validate::{Batch, Input, Kinds, Verdict};
use serde_json::{Value, json};

pub fn yaml(text: &str) -> Value {
    let read = read_documents(text.as_bytes());
    assert_eq!(read.diagnostics, []);
    read.documents.into_iter().next().unwrap().value
}

/// A CRD whose `spec` has this schema.
pub fn crd(spec_schema: &Value) -> Value {
    let schema = json!({ "type": "object", "properties": { "spec": spec_schema } });
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": { "name": "widgets.example.com" },
        "spec": {
            "group": "example.com",
            "names": { "kind": "Widget", "plural": "widgets" },
            "scope": "Namespaced",
            "versions": [{ "name": "v1", "served": true, "storage": true, "schema": { "openAPIV3Schema": schema } }],
        },
    })
}

pub fn widget(spec: &Value) -> Value {
    json!({ "apiVersion": "example.com/v1", "kind": "Widget", "metadata": { "name": "first" }, "spec": spec })
}

/// Checks `manifests` against the definitions in `source`, on a thread with the stack that the crate asks for.
pub fn check_against(source: &[u8], manifests: &[Value]) -> Verdict {
    let text: String = manifests.iter().map(|manifest| format!("{manifest:#}\n")).collect();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(16 << 20).build().unwrap();
    pool.install(|| {
        let definitions = parse_whole(source).definitions;
        let known = definitions.iter().map(|located| located.definition.gvk.clone()).collect();
        let documents = read_documents(text.as_bytes()).documents;
        assert_eq!(documents.len(), manifests.len());
        let inputs = documents.iter().map(|document| Input { document, file: "manifest.json" });
        Batch::new(inputs).check(Kinds::new(&definitions, known))
    })
}

pub fn check(crd: &Value, manifest: Value) -> Verdict {
    check_against(crd.to_string().as_bytes(), &[manifest])
}

/// Each diagnostic as `code at property`.
pub fn summary(verdict: &Verdict) -> Vec<String> {
    let line = |found: &Diagnostic| format!("{} at {}", found.code, found.property.as_deref().unwrap_or("the root"));
    verdict.diagnostics.iter().map(line).collect()
}

/// Sets the fields of `changes` in `base`, at any depth. A null removes a field.
pub fn merge(base: &mut Value, changes: &Value) {
    match (base, changes) {
        (Value::Object(base), Value::Object(changes)) => {
            for (key, change) in changes {
                if change.is_null() {
                    base.remove(key);
                } else {
                    merge(base.entry(key).or_insert(Value::Null), change);
                }
            }
        }
        (base, _) => *base = changes.clone(),
    }
}

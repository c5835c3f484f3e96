//! A CRD in the form in which it is sent to a cluster.

use serde_json::{Value, json};

use super::outline::AUTHORED_METADATA;
use super::{Crd, if_set, items};

/// kubectl's copy of the whole object. It doubles a CRD's size, and describes an earlier `kubectl apply`.
const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// An `apiextensions.k8s.io/v1` CRD without its `status`, and without the metadata that an API server adds.
#[derive(Clone, Debug)]
pub struct InstallableCrd(Value);

impl InstallableCrd {
    /// Copies what the author of `crd` wrote.
    pub fn new(crd: &Crd) -> Self {
        let mut metadata = json!({});
        for key in AUTHORED_METADATA {
            let mut value = crd.metadata()[key].clone();
            if let Some(entries) = value.as_object_mut() {
                entries.shift_remove(LAST_APPLIED);
            }
            if if_set(&value).is_some_and(|value| *value != json!({})) {
                metadata[key] = value;
            }
        }
        Self(json!({
            "apiVersion": "apiextensions.k8s.io/v1",
            "kind": "CustomResourceDefinition",
            "metadata": metadata,
            "spec": crd.document.value["spec"],
        }))
    }

    /// Adds the versions, settings, labels and annotations that only another piece of the same CRD has.
    pub fn merge(&mut self, mut piece: Self) {
        let mut versions = items(&self.0["spec"]["versions"]).to_vec();
        for version in items(&piece.0["spec"]["versions"]) {
            if versions.iter().all(|known| known["name"] != version["name"]) {
                versions.push(version.clone());
            }
        }
        self.0["spec"]["versions"] = versions.into();
        add_missing_keys(&mut self.0["spec"], piece.0["spec"].take());
        for key in ["annotations", "labels"] {
            if let Some(entries) = piece.0["metadata"].get_mut(key) {
                add_missing_keys(&mut self.0["metadata"][key], entries.take());
            }
        }
    }

    /// The CRD with sorted keys, so that the order of keys in a source changes nothing.
    pub fn into_value(mut self) -> Value {
        self.0.sort_all_objects();
        self.0
    }
}

fn add_missing_keys(target: &mut Value, added: Value) {
    match (target, added) {
        (Value::Object(target), Value::Object(added)) => {
            for (key, value) in added {
                target.entry(key).or_insert(value);
            }
        }
        (target @ Value::Null, added) => *target = added,
        _ => {}
    }
}

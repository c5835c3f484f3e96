//! Objects from which a controller makes CRDs. Each reader here makes the same CRDs, which are then read as any other.
//!
//! The fields that a controller adds are in a YAML file beside its reader. What is copied from the user's document
//! keeps its position, so that a diagnostic points there.

pub(crate) mod crossplane;
pub(crate) mod gatekeeper;
pub(crate) mod kro;
mod simple_schema;

use crdsmith_diagnostic::Diagnostic;
use serde_json::Value;

use crate::fields::{Checked, Fields};
use crate::yaml::Node;

/// Takes an object and the version of its API, such as `v1`. Returns CRDs, and may add warnings.
pub(crate) type Derive = for<'a> fn(&Node<'a>, &str, Fields<'_>, &mut Vec<Diagnostic>) -> Checked<Vec<Node<'a>>>;

/// A CRD with this `spec`. It has the name of the object that it is derived from, which is the name that the user knows.
fn crd<'a>(object: &Node<'a>, spec: Node<'a>) -> Node<'a> {
    let mut crd = Node::Null;
    crd.set(&["apiVersion"], "apiextensions.k8s.io/v1".into());
    crd.set(&["kind"], "CustomResourceDefinition".into());
    crd.set(&["metadata", "name"], object.get("metadata").get("name").clone());
    crd.set(&["spec"], spec);
    crd
}

/// Parses one of the YAML files of this folder. The tests of each reader would fail if its file did not parse.
fn load(yaml: &str) -> Value {
    let mut value: serde_yaml::Value = serde_yaml::from_str(yaml).unwrap_or_default();
    value.apply_merge().ok().and_then(|()| serde_json::to_value(value).ok()).unwrap_or_default()
}

//! Gatekeeper's ConstraintTemplate, which defines a Kind of constraint in the group `constraints.gatekeeper.sh`.

use std::sync::LazyLock;

use crdsmith_diagnostic::Diagnostic;
use serde_json::Value;

use crate::fields::{Checked, Fields};
use crate::yaml::{Entry, Node};

static ADDED: LazyLock<Value> = LazyLock::new(|| super::load(include_str!("gatekeeper.yaml")));

pub(crate) fn derive<'a>(
    template: &Node<'a>,
    api_version: &str,
    fields: Fields<'_>,
    _warnings: &mut Vec<Diagnostic>,
) -> Checked<Vec<Node<'a>>> {
    let mut parent = fields.essential(None, template, "spec")?;
    for key in ["crd", "spec"] {
        parent = fields.essential(Some(parent), &parent.value, key)?;
    }
    let names = fields.essential(Some(parent), &parent.value, "names")?;
    let kind = fields.required(names, "kind")?;

    let validation = parent.value.get("validation");
    let mut parameters = validation.get("openAPIV3Schema").clone();
    if fields.flag_or(validation, "legacySchema", api_version != "v1")? {
        preserve_unknown_fields(&mut parameters);
    }
    let mut version = Node::from(&ADDED["version"]);
    if !matches!(parameters, Node::Null) {
        version.set(&["schema", "openAPIV3Schema", "properties", "spec", "properties", "parameters"], parameters);
    }
    let versions = [("v1beta1", true), ("v1alpha1", false)].map(|(name, is_storage)| {
        let mut version = version.clone();
        // The template names no version, so a diagnostic about a version points at the Kind.
        version.extend([Entry { key: "name".into(), value: name.into(), ..kind.clone() }]);
        version.set(&["storage"], Node::Bool(is_storage));
        version
    });

    let mut spec = Node::from(&ADDED["spec"]);
    spec.at(&["names"]).copy_from(&names.value, &["kind", "shortNames"]);
    spec.set(&["names", "plural"], Node::Text(fields.text(kind)?.to_lowercase().into()));
    spec.set(&["versions"], Node::List(versions.into()));
    Ok(vec![super::crd(template, spec)])
}

/// A legacy schema need not be structural, so Gatekeeper lets every object in it keep unknown fields.
fn preserve_unknown_fields(schema: &mut Node<'_>) {
    if !matches!(schema, Node::Map(_) | Node::Null) {
        return;
    }
    match schema.text_at("type") {
        None | Some("" | "object") => schema.set(&["x-kubernetes-preserve-unknown-fields"], Node::Bool(true)),
        Some("array") if schema.entry("items").is_none() => schema.set(&["items"], Node::Map(Box::default())),
        Some(_) => {}
    }
    for Entry { key, value, .. } in schema.entries_mut() {
        match &**key {
            "properties" => value.entries_mut().iter_mut().for_each(|entry| preserve_unknown_fields(&mut entry.value)),
            "items" | "additionalProperties" if matches!(value, Node::Map(_)) => preserve_unknown_fields(value),
            _ => {}
        }
    }
}

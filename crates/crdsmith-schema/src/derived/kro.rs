//! kro's ResourceGraphDefinition, which defines one version of a Kind.

use std::sync::LazyLock;

use crdsmith_diagnostic::Diagnostic;
use serde_json::Value;

use super::simple_schema;
use crate::fields::{Checked, Fields};
use crate::yaml::{Entry, Node};

static ADDED: LazyLock<Value> = LazyLock::new(|| super::load(include_str!("kro.yaml")));

pub(crate) fn derive<'a>(
    definition: &Node<'a>,
    _api_version: &str,
    fields: Fields<'_>,
    warnings: &mut Vec<Diagnostic>,
) -> Checked<Vec<Node<'a>>> {
    let outer = fields.essential(None, definition, "spec")?;
    let schema = fields.essential(Some(outer), &outer.value, "schema")?;
    let version_name = fields.essential(Some(schema), &schema.value, "apiVersion")?;
    fields.essential(Some(schema), &schema.value, "kind")?;

    let mut version = Node::from(&ADDED["version"]);
    version.extend([Entry { key: "name".into(), ..version_name.clone() }]);
    version.copy_from(&schema.value, &["additionalPrinterColumns"]);
    let root = version.at(&["schema", "openAPIV3Schema", "properties"]);
    root.set(&["spec"], simple_schema::to_openapi(&schema.value, fields, warnings)?);
    let mut status = status_properties(schema.value.get("status"));
    // A declared `state` replaces kro's own. Declared `conditions` are expressions that build the usual conditions.
    status.retain(|entry| entry.key != "conditions");
    root.at(&["status", "properties"]).extend(status);

    let mut spec = Node::from(&ADDED["spec"]);
    spec.copy_from(&schema.value, &["group", "scope"]);
    spec.at(&["names"]).copy_from(&schema.value, &["kind", "shortNames", "categories"]);
    spec.set(&["versions"], Node::List([version].into()));
    Ok(vec![super::crd(definition, spec)])
}

fn status_properties<'a>(status: &Node<'a>) -> Vec<Entry<'a>> {
    let property = |entry: &Entry<'a>| Entry { key: entry.key.clone(), value: status_schema(&entry.value), ..*entry };
    status.entries().iter().map(property).collect()
}

/// A status field is an expression such as `${deployment.status.replicas}`. kro finds its type from the cluster's
/// other Kinds, so here it takes any value. Only an expression within other text is known to be a string.
fn status_schema<'a>(field: &Node<'a>) -> Node<'a> {
    let mut schema = Node::Null;
    match field {
        Node::Map(_) => {
            schema.set(&["type"], "object".into());
            schema.at(&["properties"]).extend(status_properties(field));
        }
        Node::Text(text) if !(text.trim().starts_with("${") && text.trim().ends_with('}')) => {
            schema.set(&["type"], "string".into());
        }
        _ => schema.set(&["x-kubernetes-preserve-unknown-fields"], Node::Bool(true)),
    }
    schema
}

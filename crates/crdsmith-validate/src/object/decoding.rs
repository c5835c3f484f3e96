//! What an API server does to a custom object before it validates anything.

use serde_json::Value;

use crate::finding::Finding;
use crate::node::{Additional, Node};
use crate::path::Path;

/// Removes and reports the fields that the schema does not declare. Without a schema, every field is undeclared.
pub(super) fn prune(value: &mut Value, node: Option<&Node>, path: &Path<'_>, findings: &mut Vec<Finding>) {
    prune_within(value, node, false, path, findings);
}

/// `is_preserved` says that the value is an item of a list that preserves unknown fields.
fn prune_within(
    value: &mut Value,
    node: Option<&Node>,
    is_preserved: bool,
    path: &Path<'_>,
    findings: &mut Vec<Finding>,
) {
    let is_preserved = is_preserved || node.is_some_and(|node| node.preserves_unknown_fields);
    match value {
        Value::Object(fields) => fields.retain(|name, child| {
            let is_declared =
                |node: &&Node| node.properties.contains_key(name) || !matches!(node.additional, Additional::Unset);
            if node.is_some_and(|node| node.is_resource_field(name)) {
                return true;
            }
            match node.filter(is_declared) {
                Some(node) => prune(child, node.field(name), &path.key(name), findings),
                None if is_preserved => {}
                None => {
                    findings.push(Finding::unknown_field(path, name, node.into_iter().flat_map(Node::property_names)));
                    return false;
                }
            }
            true
        }),
        Value::Array(items) => {
            let item_node = node.and_then(|node| node.items.as_deref());
            for (index, item) in items.iter_mut().enumerate() {
                prune_within(item, item_node, is_preserved, &path.index(index), findings);
            }
        }
        _ => {}
    }
}

/// Gives each missing field its default. A null that the schema does not allow counts as missing.
pub(super) fn fill_defaults(value: &mut Value, node: &Node) {
    if let Some(default) = node.default.as_ref().filter(|_| value.is_null() && !node.is_nullable) {
        *value = default.clone();
    }
    match value {
        Value::Object(fields) => {
            for (name, property) in &node.properties {
                if let Some(default) = property.default.as_ref().filter(|_| !fields.contains_key(name)) {
                    fields.insert(name.clone(), default.clone());
                }
            }
            fields.retain(|name, child| {
                let Some(child_node) = node.field(name) else { return true };
                fill_defaults(child, child_node);
                !child.is_null() || child_node.is_nullable
            });
        }
        Value::Array(items) => {
            if let Some(item_node) = &node.items {
                items.iter_mut().for_each(|item| fill_defaults(item, item_node));
            }
        }
        _ => {}
    }
}

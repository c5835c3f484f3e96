//! What changes when an object is updated and not created.

use serde_json::Value;

use crate::finding::Finding;
use crate::json;
use crate::node::{ListType, Node};
use crate::path::Segment;

/// An object that exists already.
#[derive(Debug)]
pub(crate) struct Previous {
    /// As the API server has it, with defaults and with what controllers have added.
    pub stored: Value,
    /// As the program last sent it.
    pub sent: Value,
    /// Whether nothing will be sent. Such an object is checked in full, since its CRD may have changed.
    pub is_unchanged: bool,
}

/// An update leaves alone the stored fields that the program has never set.
pub(super) fn keep_fields_of_others(object: &mut Value, sent_before: &Value, stored: &Value) {
    if object.is_array() && stored.is_array() && json::equal(object, sent_before) {
        *object = stored.clone();
    }
    let Some(fields) = object.as_object_mut().filter(|_| !json::is_unknown(sent_before)) else { return };
    for (name, stored_child) in json::entries(stored).filter(|(name, _)| *name != "metadata") {
        match fields.get_mut(name) {
            Some(child) => keep_fields_of_others(child, &sent_before[name], stored_child),
            None if sent_before.get(name).is_none() => {
                fields.insert(name.to_owned(), stored_child.clone());
            }
            None => {}
        }
    }
}

/// The item of the old list that an item replaces. Only the items of a list of type `map` have an identity.
pub(super) fn old_item<'v>(list_node: &Node, item: &Value, old_list: &'v Value) -> Option<&'v Value> {
    if list_node.list_type != ListType::Map {
        return None;
    }
    json::items(old_list).iter().find(|old| list_node.list_keys.iter().all(|key| old[key] == item[key]))
}

/// Whether the server lets a fault pass because the update leaves the faulty value, or a value around it, as it was.
pub(super) fn is_ratcheted(finding: &Finding, root: &Node, object: &Value, old: &Value) -> bool {
    let Some(depth) = finding.ratchet_depth else { return false };
    let (mut node, mut value, mut old) = (root, object, old);
    for segment in finding.path.iter().take(depth) {
        let Some(child) = segment.child_of(value) else { return false };
        let (child_node, old_child) = match segment {
            Segment::Key(name) => (node.field(name), old.get(name)),
            Segment::Index(_) => (node.items.as_deref(), old_item(node, child, old)),
        };
        let Some(old_child) = old_child else { return false };
        if json::equal(child, old_child) {
            return true;
        }
        let Some(child_node) = child_node else { return false };
        (node, value, old) = (child_node, child, old_child);
    }
    false
}

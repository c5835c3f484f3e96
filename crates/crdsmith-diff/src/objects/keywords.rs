//! Compares the keywords that no SDK shows: those of server-side apply, and any that crdsmith does not understand.

use std::collections::BTreeSet;

use serde_json::Value;

use super::node::Node;
use super::recorder::Recorder;
use crate::change::Impact;

const LIST_TYPE: &str = "x-kubernetes-list-type";
const MAP_KEYS: &str = "x-kubernetes-list-map-keys";
const MAP_TYPE: &str = "x-kubernetes-map-type";

const MERGES_DIFFERENTLY: &str = "server-side apply, which Pulumi uses, merges this value differently";

/// `is_enforced` is false for an OpenAPI document, since a built-in Kind may name a list type that nothing checks.
pub(super) fn compare(nodes: &[Node<'_>; 2], is_enforced: bool, recorder: &mut Recorder<'_>) {
    compare_list_types(nodes, is_enforced, recorder);
    let map_types = nodes.each_ref().map(|node| Some(text(node, MAP_TYPE).unwrap_or("granular").to_owned()));
    recorder.constraint_because(Impact::Review, MAP_TYPE, map_types, Some(MERGES_DIFFERENTLY));

    let entries = nodes.iter().flat_map(|node| &node.written).filter_map(|written| written.as_object()).flatten();
    let others: BTreeSet<&str> = entries
        .filter(|(keyword, value)| !is_understood(keyword, value))
        .map(|(keyword, _)| keyword.as_str())
        .collect();
    for keyword in others {
        let values = nodes.each_ref().map(|node| {
            let values: Vec<_> = node.keyword(keyword).map(with_sorted_keys).collect();
            (!values.is_empty()).then(|| values.join(" and "))
        });
        recorder.add(Impact::Review, keyword, values);
    }
}

fn compare_list_types(nodes: &[Node<'_>; 2], is_enforced: bool, recorder: &mut Recorder<'_>) {
    let types = nodes.each_ref().map(|node| text(node, LIST_TYPE).unwrap_or("atomic"));
    let keys: [BTreeSet<&str>; 2] = nodes
        .each_ref()
        .map(|node| node.keyword(MAP_KEYS).filter_map(Value::as_array).flatten().filter_map(Value::as_str).collect());
    let refuses_more = match types {
        [_, "atomic"] | ["map", "set"] => false,
        // Items that differ in the old keys also differ in a larger set of keys.
        ["map", "map"] => !keys[0].is_subset(&keys[1]),
        _ => true,
    };
    let (impact, note) = if refuses_more && is_enforced {
        (Impact::Breaking, "the API server refuses repeated items")
    } else {
        (Impact::Review, MERGES_DIFFERENTLY)
    };
    let listed = keys.map(|keys| Vec::from_iter(keys).join(", "));
    if types == ["map", "map"] {
        return recorder.constraint_because(impact, MAP_KEYS, listed.map(Some), Some(note));
    }
    let described =
        [0, 1].map(|side| if types[side] == "map" { format!("map by {}", listed[side]) } else { types[side].into() });
    recorder.constraint_because(impact, LIST_TYPE, described.map(Some), Some(note));
}

/// Whether this folder has a rule for the keyword.
fn is_understood(keyword: &str, value: &Value) -> bool {
    match keyword {
        "items" => value.is_object(),
        "additionalProperties" => *value != false,
        "$ref" | "type" | "nullable" | "properties" | "required" | "allOf" | "anyOf" | "oneOf" | "not" => true,
        "default" | "enum" | "format" | "pattern" | "multipleOf" => true,
        "minimum" | "exclusiveMinimum" | "minLength" | "minItems" | "minProperties" => true,
        "maximum" | "exclusiveMaximum" | "maxLength" | "maxItems" | "maxProperties" => true,
        "x-kubernetes-embedded-resource" | "x-kubernetes-int-or-string" | "x-kubernetes-preserve-unknown-fields" => {
            true
        }
        "x-kubernetes-validations" | LIST_TYPE | MAP_KEYS | MAP_TYPE => true,
        _ => false,
    }
}

fn text<'a>(node: &Node<'a>, keyword: &str) -> Option<&'a str> {
    node.keyword(keyword).find_map(Value::as_str)
}

fn with_sorted_keys(value: &Value) -> String {
    let mut value = value.clone();
    value.sort_all_objects();
    value.to_string()
}

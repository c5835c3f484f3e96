//! Compares the checks whose meaning crdsmith does not work out: CEL rules, `anyOf`, `oneOf` and `not`.
//!
//! A check that is gone can only let more objects pass. A check that is new or edited needs a review.

use std::collections::BTreeSet;

use serde_json::Value;

use super::node::Node;
use super::recorder::Recorder;
use crate::change::Impact;

/// What `x-kubernetes-int-or-string` already says, and what generators write beside it.
const INT_OR_STRING: [&str; 2] = [r#"{"type":"integer"}"#, r#"{"type":"string"}"#];

pub(super) fn compare(nodes: &[Node<'_>; 2], recorder: &mut Recorder<'_>) {
    compare_sets(nodes.each_ref().map(cel_rules), String::clone, |_, _| false, recorder);

    let negations = nodes.each_ref().map(|node| node.keyword("not").map(canonical).collect());
    compare_sets(negations, |schema: &String| format!("not: {schema}"), |_, _| false, recorder);

    for keyword in ["anyOf", "oneOf"] {
        let lists = nodes.each_ref().map(|node| {
            let says_more = |branches: &Vec<String>| !(node.schema.int_or_string && *branches == INT_OR_STRING);
            node.keyword(keyword).map(sorted_branches).filter(says_more).collect()
        });
        let spell = |branches: &Vec<String>| format!("{keyword}: [{}]", branches.join(", "));
        // A further branch of `oneOf` may match a value that another branch matches, and the value is then refused.
        let is_looser = |old: &Vec<String>, new: &Vec<String>| {
            keyword == "anyOf" && old.iter().all(|branch| new.binary_search(branch).is_ok())
        };
        compare_sets(lists, spell, is_looser, recorder);
    }
}

/// If exactly one check went and exactly one came, that is reported as a single edited check.
fn compare_sets<T: Ord>(
    [old, new]: [BTreeSet<T>; 2],
    spell: impl Fn(&T) -> String,
    is_looser: impl Fn(&T, &T) -> bool,
    recorder: &mut Recorder<'_>,
) {
    let (gone, added): (Vec<&T>, Vec<&T>) = (old.difference(&new).collect(), new.difference(&old).collect());
    if let ([before], [after]) = (&gone[..], &added[..]) {
        let impact = if is_looser(before, after) { Impact::Compatible } else { Impact::Review };
        return recorder.constraint(impact, "rule", [Some(spell(before)), Some(spell(after))]);
    }
    for check in gone {
        recorder.constraint(Impact::Compatible, "rule", [Some(spell(check)), None]);
    }
    for check in added {
        recorder.constraint(Impact::Review, "rule", [None, Some(spell(check))]);
    }
}

fn cel_rules(node: &Node<'_>) -> BTreeSet<String> {
    let validations = node.keyword("x-kubernetes-validations").filter_map(Value::as_array).flatten();
    let spell = |validation: &Value| {
        let suffix = if validation["optionalOldSelf"] == true { " (optionalOldSelf)" } else { "" };
        format!("{}{suffix}", validation["rule"].as_str().unwrap_or_default())
    };
    validations.map(spell).collect()
}

fn sorted_branches(list: &Value) -> Vec<String> {
    let mut branches: Vec<_> = list.as_array().into_iter().flatten().map(canonical).collect();
    branches.sort();
    branches
}

/// A schema as JSON that does not depend on the order of its keys, branches or enum members.
fn canonical(schema: &Value) -> String {
    let mut schema = schema.clone();
    schema.sort_all_objects();
    sort_lists(&mut schema);
    schema.to_string()
}

fn sort_lists(schema: &mut Value) {
    for (keyword, value) in schema.as_object_mut().into_iter().flatten() {
        match (keyword.as_str(), value) {
            ("allOf" | "anyOf" | "oneOf", Value::Array(branches)) => {
                branches.iter_mut().for_each(sort_lists);
                branches.sort_by_cached_key(Value::to_string);
            }
            ("enum", Value::Array(members)) => members.sort_by_cached_key(Value::to_string),
            ("properties", Value::Object(properties)) => properties.values_mut().for_each(sort_lists),
            ("items" | "additionalProperties" | "not", inner) => sort_lists(inner),
            _ => {}
        }
    }
}

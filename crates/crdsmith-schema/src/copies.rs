//! Chooses between two copies of a definition, or says where they differ.
//!
//! Copies with equal [`Located::enforced_digest`] differ at most in descriptions and metadata, and the copy with the
//! greater [`Fullness`] makes the better SDK.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Definition, Located, Schema};

/// How much a definition tells a reader. Different definitions never tie, so the order of the sources cannot matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Fullness {
    description_bytes: usize,
    tie_breaker: [u8; 8],
}

impl Located {
    /// Greater for the copy with more text in its descriptions.
    pub fn fullness(&self) -> Fullness {
        let Definition { schema, deprecation, .. } = &self.definition;
        let description_bytes = description_bytes(schema) + deprecation.as_deref().map_or(0, str::len);
        Fullness { description_bytes, tie_breaker: self.digest.as_bytes().first_chunk().copied().unwrap_or_default() }
    }
}

fn description_bytes(schema: &Schema) -> usize {
    schema.description.len() + schema.children().map(description_bytes).sum::<usize>()
}

/// Where two copies differ in what an API server enforces. Its `Display` form completes "they differ in ...".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// Such as `spec.rules[].name`. There is none for the root of the schema, or for a setting such as `scope`.
    pub property: Option<String>,
    /// Such as `type` or `scope`. There is none if only one copy has the property.
    pub keyword: Option<String>,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.keyword, &self.property) {
            (Some(keyword), Some(property)) => write!(f, "`{keyword}` of `{property}`"),
            (None, Some(property)) => write!(f, "`{property}`, which only one of them has"),
            (keyword, None) => write!(f, "`{}`", keyword.as_deref().unwrap_or("schema")),
        }
    }
}

/// The first property, in the order of names, at which two copies differ, or else the first setting that differs.
///
/// `None` if the copies differ only in descriptions and metadata, or were not read with [`crate::Keep::Whole`].
pub fn first_difference(first: &Located, second: &Located) -> Option<Difference> {
    let pair = [&first.whole.as_ref()?.enforced, &second.whole.as_ref()?.enforced];
    in_schemas(child(pair, "schema"), "").or_else(|| in_own_keywords(pair, ""))
}

fn in_schemas(pair: [&Value; 2], path: &str) -> Option<Difference> {
    if !pair.iter().all(|schema| schema.is_object()) {
        return None;
    }
    let properties = child(pair, "properties");
    let in_property = |name: &str| {
        let path = if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") };
        match child(properties, name) {
            [Value::Null, _] | [_, Value::Null] => Some(Difference { property: Some(path), keyword: None }),
            both => in_schemas(both, &path),
        }
    };
    // A changed type explains the differences below it, while a new property explains a change of `required`.
    let in_type = (pair[0]["type"] != pair[1]["type"]).then(|| difference("type", path));
    in_type
        .or_else(|| keys(properties).into_iter().find_map(in_property))
        .or_else(|| in_schemas(child(pair, "items"), &format!("{path}[]")))
        .or_else(|| in_schemas(child(pair, "additionalProperties"), &format!("{path}.*")))
        .or_else(|| in_own_keywords(pair, path))
}

fn in_own_keywords(pair: [&Value; 2], path: &str) -> Option<Difference> {
    keys(pair).into_iter().find(|key| pair[0][key] != pair[1][key]).map(|keyword| difference(keyword, path))
}

fn difference(keyword: &str, path: &str) -> Difference {
    Difference { property: (!path.is_empty()).then(|| path.to_owned()), keyword: Some(keyword.to_owned()) }
}

fn child<'a>(pair: [&'a Value; 2], key: &str) -> [&'a Value; 2] {
    pair.map(|value| &value[key])
}

fn keys(pair: [&Value; 2]) -> BTreeSet<&str> {
    pair.into_iter().filter_map(Value::as_object).flat_map(|object| object.keys().map(String::as_str)).collect()
}

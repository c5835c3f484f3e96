//! The types of `meta/v1` that SDKs take from the official SDK. A schema has its own, so that it binds with no plugin.

use serde_json::{Map, Value, json};

use self::MetaType::{Any, Boolean, Integer, ObjectList, Text, TextList, TextMap};
use self::Presence::{Optional, Required};
use crate::types::{map, reference};

const MODULE: &str = "kubernetes:meta/v1:";

#[derive(Clone, Copy)]
enum MetaType {
    Any,
    Boolean,
    Integer,
    Text,
    TextList,
    TextMap,
    /// A list of the type that has this name.
    ObjectList(&'static str),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Presence {
    Optional,
    /// Required, except in the type's Patch variant.
    Required,
}

type Property = (&'static str, MetaType, Presence);

const TYPES: [(&str, &[Property]); 7] = [
    (
        "Condition",
        &[
            ("lastTransitionTime", Text, Required),
            ("message", Text, Required),
            ("observedGeneration", Integer, Optional),
            ("reason", Text, Required),
            ("status", Text, Required),
            ("type", Text, Required),
        ],
    ),
    (
        "LabelSelector",
        &[("matchExpressions", ObjectList("LabelSelectorRequirement"), Optional), ("matchLabels", TextMap, Optional)],
    ),
    (
        "LabelSelectorRequirement",
        &[("key", Text, Required), ("operator", Text, Required), ("values", TextList, Optional)],
    ),
    (
        "ListMeta",
        &[
            ("continue", Text, Optional),
            ("remainingItemCount", Integer, Optional),
            ("resourceVersion", Text, Optional),
            ("selfLink", Text, Optional),
        ],
    ),
    (
        "ManagedFieldsEntry",
        &[
            ("apiVersion", Text, Optional),
            ("fieldsType", Text, Optional),
            ("fieldsV1", Any, Optional),
            ("manager", Text, Optional),
            ("operation", Text, Optional),
            ("subresource", Text, Optional),
            ("time", Text, Optional),
        ],
    ),
    (
        "ObjectMeta",
        &[
            ("annotations", TextMap, Optional),
            ("creationTimestamp", Text, Optional),
            ("deletionGracePeriodSeconds", Integer, Optional),
            ("deletionTimestamp", Text, Optional),
            ("finalizers", TextList, Optional),
            ("generateName", Text, Optional),
            ("generation", Integer, Optional),
            ("labels", TextMap, Optional),
            ("managedFields", ObjectList("ManagedFieldsEntry"), Optional),
            ("name", Text, Optional),
            ("namespace", Text, Optional),
            ("ownerReferences", ObjectList("OwnerReference"), Optional),
            ("resourceVersion", Text, Optional),
            ("selfLink", Text, Optional),
            ("uid", Text, Optional),
        ],
    ),
    (
        "OwnerReference",
        &[
            ("apiVersion", Text, Required),
            ("blockOwnerDeletion", Boolean, Optional),
            ("controller", Boolean, Optional),
            ("kind", Text, Required),
            ("name", Text, Required),
            ("uid", Text, Required),
        ],
    ),
];

pub(crate) fn token(name: &str) -> String {
    [MODULE, name].concat()
}

/// Whether [`declarations`] has this token.
pub(crate) fn has(token: &str) -> bool {
    token.strip_prefix(MODULE).is_some_and(|name| TYPES.iter().any(|(own, _)| name.trim_end_matches("Patch") == *own))
}

/// The token and declaration of each type, and of its Patch variant.
pub(crate) fn declarations() -> Vec<(String, Value)> {
    let mut declarations = Vec::new();
    for (name, properties) in TYPES {
        for suffix in ["", "Patch"] {
            declarations.push((token(name) + suffix, declaration(properties, suffix)));
        }
    }
    declarations
}

fn declaration(properties: &[Property], suffix: &str) -> Value {
    let mut declared = Map::new();
    let mut required = Vec::new();
    for &(key, meta_type, presence) in properties {
        declared.insert(key.into(), spell(meta_type, suffix));
        if presence == Required && suffix.is_empty() {
            required.push(key);
        }
    }
    json!({ "type": "object", "properties": declared, "required": required })
}

fn spell(meta_type: MetaType, suffix: &str) -> Value {
    match meta_type {
        Any => reference(None),
        Boolean => json!({ "type": "boolean" }),
        Integer => json!({ "type": "integer" }),
        Text => json!({ "type": "string" }),
        TextList => json!({ "type": "array", "items": spell(Text, suffix) }),
        TextMap => map(spell(Text, suffix)),
        ObjectList(name) => json!({ "type": "array", "items": reference(Some(token(name) + suffix)) }),
    }
}

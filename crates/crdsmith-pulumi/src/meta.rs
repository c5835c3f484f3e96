//! The types of `meta/v1` that SDKs take from the official one. A schema has its own, so that it binds with no plugin.

use serde_json::{Map, Value, json};

use crate::types::{map, reference};

const MODULE: &str = "kubernetes:meta/v1:";

/// Each type's keys. One is a string unless it says otherwise, and `!` marks it as required.
const TYPES: [(&str, &str); 7] = [
    ("Condition", "lastTransitionTime! message! observedGeneration:integer reason! status! type!"),
    ("LabelSelector", "matchExpressions:[LabelSelectorRequirement matchLabels:map"),
    ("LabelSelectorRequirement", "key! operator! values:[string"),
    ("ListMeta", "continue remainingItemCount:integer resourceVersion selfLink"),
    ("ManagedFieldsEntry", "apiVersion fieldsType fieldsV1:any manager operation subresource time"),
    (
        "ObjectMeta",
        "annotations:map creationTimestamp deletionGracePeriodSeconds:integer deletionTimestamp finalizers:[string \
         generateName generation:integer labels:map managedFields:[ManagedFieldsEntry name namespace \
         ownerReferences:[OwnerReference resourceVersion selfLink uid",
    ),
    ("OwnerReference", "apiVersion! blockOwnerDeletion:boolean controller:boolean kind! name! uid!"),
];

pub(crate) fn token(name: &str) -> String {
    [MODULE, name].concat()
}

/// Whether [`declarations`] has this token.
pub(crate) fn has(token: &str) -> bool {
    token.strip_prefix(MODULE).is_some_and(|name| TYPES.iter().any(|(own, _)| name.trim_end_matches("Patch") == *own))
}

pub(crate) fn declarations() -> impl Iterator<Item = (String, Value)> {
    TYPES.into_iter().flat_map(|(name, keys)| {
        ["", "Patch"].map(|suffix| {
            let (mut properties, mut required) = (Map::new(), Vec::new());
            for word in keys.split(' ') {
                let (key, ty) = word.split_once(':').unwrap_or((word, "string"));
                required.extend(key.strip_suffix('!').filter(|_| suffix.is_empty()));
                properties.insert(key.trim_end_matches('!').into(), spell(ty, suffix));
            }
            (token(name) + suffix, json!({ "type": "object", "properties": properties, "required": required }))
        })
    })
}

fn spell(ty: &str, suffix: &str) -> Value {
    match ty {
        _ if let Some(item) = ty.strip_prefix('[') => json!({ "type": "array", "items": spell(item, suffix) }),
        "any" => reference(None),
        "map" => map(spell("string", suffix)),
        "boolean" | "integer" | "string" => json!({ "type": ty }),
        name => reference(Some(token(name) + suffix)),
    }
}

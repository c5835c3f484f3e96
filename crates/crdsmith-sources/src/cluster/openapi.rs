//! Reads the built-in Kinds from a cluster's OpenAPI document.
//!
//! The document also has a copy of each CRD's schema, which has less detail than the CRD and is updated late. In a
//! large cluster those copies take gigabytes as parsed JSON, so each copy is dropped as soon as it is read.

use std::collections::HashSet;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::{Map, Value, json};

use super::crds::Crd;
use super::kubectl::Kubectl;
use crate::error::Result;

const GVK: &str = "x-kubernetes-group-version-kind";

pub(super) fn built_in_kinds(kubectl: &Kubectl<'_>, crds: &[Crd]) -> Result<Value> {
    let custom_kinds = crds.iter().flat_map(|crd| crd.kinds.iter().map(|kind| (crd.group.as_str(), kind.as_str())));
    kubectl.get("/openapi/v2", "an OpenAPI document", DocumentReader { custom_kinds: custom_kinds.collect() })
}

struct DocumentReader<'a> {
    /// The group and name of each Kind that a CRD defines.
    custom_kinds: HashSet<(&'a str, &'a str)>,
}

impl DocumentReader<'_> {
    fn is_custom(&self, gvk: &Value) -> bool {
        gvk["group"].as_str().zip(gvk["kind"].as_str()).is_some_and(|kind| self.custom_kinds.contains(&kind))
    }

    /// Keeps only the Kind of a path's operations. The path shows whether that Kind is namespaced.
    fn trimmed_path(&self, operations: &Value) -> Option<Value> {
        let gvk = operations.as_object()?.values().map(|operation| &operation[GVK]).find(|gvk| !gvk.is_null())?;
        (!self.is_custom(gvk) && gvk["kind"] != "Scale").then(|| json!({ "get": { GVK: gvk } }))
    }
}

impl<'de> DeserializeSeed<'de> for DocumentReader<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> std::result::Result<Value, D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for DocumentReader<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> std::result::Result<Value, A::Error> {
        let (mut info, mut paths, mut definitions) = (Value::Null, Map::new(), None);
        while let Some(key) = fields.next_key::<String>()? {
            match key.as_str() {
                "info" => info = fields.next_value()?,
                "paths" => paths = fields.next_value_seed(FilterMap(|path: Value| self.trimmed_path(&path)))?,
                "definitions" => {
                    let keep_built_in = |schema: Value| (!self.is_custom(&schema[GVK][0])).then_some(schema);
                    definitions = Some(fields.next_value_seed(FilterMap(keep_built_in))?);
                }
                _ => _ = fields.next_value::<IgnoredAny>()?,
            }
        }
        let definitions = definitions.ok_or_else(|| de::Error::missing_field("definitions"))?;
        let info = json!({ "version": info["version"] });
        Ok(json!({ "swagger": "2.0", "info": info, "paths": paths, "definitions": definitions }))
    }
}

/// Reads an object, and keeps what the function returns for each value. All keys are sorted, so that the pin is stable.
struct FilterMap<F>(F);

impl<'de, F: Fn(Value) -> Option<Value>> DeserializeSeed<'de> for FilterMap<F> {
    type Value = Map<String, Value>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> std::result::Result<Self::Value, D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de, F: Fn(Value) -> Option<Value>> Visitor<'de> for FilterMap<F> {
    type Value = Map<String, Value>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> std::result::Result<Self::Value, A::Error> {
        let mut kept = Map::new();
        while let Some((key, mut value)) = entries.next_entry::<String, Value>()? {
            value.sort_all_objects();
            if let Some(value) = (self.0)(value) {
                kept.insert(key, value);
            }
        }
        kept.sort_keys();
        Ok(kept)
    }
}

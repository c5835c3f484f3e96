//! Lists a cluster's CRDs, a page at a time.

use std::collections::HashSet;
use std::marker::PhantomData;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use serde_json::{Value, json};

use super::kubectl::{Kubectl, unexpected_answer};
use crate::error::{Result, read_error};
use crate::read::too_large;

const PATH: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const EXPECTED: &str = "a list of CRDs";
/// Each page starts kubectl and perhaps a login plugin, while an API server allows a request only a minute.
const PAGE_SIZE: usize = 250;
/// The limit on all the CRDs of a cluster together, as compact JSON.
const MAX_TOTAL_BYTES: u64 = 768 << 20;

/// kubectl's copy of the whole CRD.
const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// A CRD without its status, its labels and the metadata that the API server adds.
#[derive(Deserialize)]
#[serde(from = "Value")]
pub(super) struct Crd {
    pub name: String,
    pub group: String,
    /// The Kind and its List.
    pub kinds: [String; 2],
    /// The `metadata` and `spec`, with sorted keys. Text takes a fraction of the memory of a [`Value`].
    pub json: Box<str>,
}

impl From<Value> for Crd {
    fn from(mut item: Value) -> Self {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let mut spec = item.get_mut("spec").map(Value::take).unwrap_or_default();
        spec.sort_all_objects();
        let mut metadata = json!({ "name": item["metadata"]["name"] });
        if let Some(Value::Object(mut annotations)) = item.pointer_mut("/metadata/annotations").map(Value::take) {
            annotations.shift_remove(LAST_APPLIED);
            metadata["annotations"] = annotations.into();
        }
        Self {
            name: text(&metadata["name"]),
            group: text(&spec["group"]),
            kinds: ["kind", "listKind"].map(|key| text(&spec["names"][key])),
            json: Value::from_iter([("metadata", metadata), ("spec", spec)]).to_string().into(),
        }
    }
}

impl Crd {
    /// What a pin covers. Annotations and a webhook's certificate change while the schema stays the same.
    pub fn pinned_part(&self) -> serde_json::Result<Value> {
        let mut crd: Value = serde_json::from_str(&self.json)?;
        for (holder, key) in [("metadata", "annotations"), ("spec", "conversion")] {
            if let Some(fields) = crd[holder].as_object_mut() {
                fields.shift_remove(key);
            }
        }
        Ok(crd)
    }
}

#[derive(Deserialize)]
struct Page {
    #[serde(default)]
    metadata: PageMetadata,
    items: Vec<Crd>,
}

#[derive(Default, Deserialize)]
struct PageMetadata {
    /// The token that asks for the next page. The last page has none.
    #[serde(rename = "continue")]
    next_page: Option<String>,
}

/// Returns every CRD, sorted by name.
pub(super) fn list(kubectl: &Kubectl<'_>) -> Result<Vec<Crd>> {
    let (mut crds, mut total_bytes, mut tokens) = (Vec::new(), 0, HashSet::new());
    let mut path = format!("{PATH}?limit={PAGE_SIZE}");
    loop {
        let page = kubectl.get(&path, EXPECTED, PhantomData::<Page>)?;
        total_bytes += page.items.iter().map(|crd| crd.json.len() as u64).sum::<u64>();
        if total_bytes > MAX_TOTAL_BYTES {
            return Err(read_error(&too_large(MAX_TOTAL_BYTES)));
        }
        crds.extend(page.items);
        let Some(token) = page.metadata.next_page.filter(|token| !token.is_empty()) else { break };
        path = format!("{PATH}?limit={PAGE_SIZE}&continue={}", utf8_percent_encode(&token, NON_ALPHANUMERIC));
        if !tokens.insert(token) {
            return Err(unexpected_answer(EXPECTED, "its pages never end"));
        }
    }
    crds.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(crds)
}

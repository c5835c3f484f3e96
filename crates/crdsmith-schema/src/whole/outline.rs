//! What is known of a CRD's document as a whole, without keeping that document.

use serde::{Deserialize, Serialize};

use crate::Group;
use crate::yaml::Node;

/// Enough of a CRD's document to decide whether it can be installed, and to notice any change to it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CrdOutline {
    /// A digest of the name, labels, annotations and `spec`. Comments, layout and the order of keys do not count.
    pub digest: blake3::Hash,
    /// How much data the digest covers. Of two copies of a CRD, the copy with descriptions is larger.
    pub size: usize,
    /// Whether the CRD is written as `apiextensions.k8s.io/v1beta1`, which Kubernetes 1.22 removed.
    pub is_v1beta1: bool,
    /// Whether `metadata.name` is the plural, a dot and the group, as an API server requires.
    pub has_valid_name: bool,
    /// The versions that have `storage: true`.
    pub storage_versions: Vec<String>,
    /// Whether a webhook converts objects between the versions.
    pub has_conversion_webhook: bool,
}

/// The parts of a CRD's `metadata` that its author writes. An API server adds the others.
pub(super) const AUTHORED_METADATA: [&str; 3] = ["annotations", "labels", "name"];

impl CrdOutline {
    pub(crate) fn new(crd: &Node<'_>, is_v1beta1: bool) -> Self {
        let spec = crd.get("spec");
        let mut bytes = Vec::with_capacity(1 << 16);
        for key in AUTHORED_METADATA {
            push_node(&mut bytes, crd.get("metadata").get(key));
        }
        push_node(&mut bytes, spec);
        let versions = spec.get("versions").items().iter();
        let stored = versions.filter(|version| matches!(version.get("storage"), Node::Bool(true)));
        let plural = spec.get("names").text_at("plural").unwrap_or_default();
        let required_name = format!("{plural}.{}", spec.text_at("group").unwrap_or_default());
        Self {
            has_valid_name: Group::new(&required_name).is_some()
                && crd.get("metadata").text_at("name") == Some(required_name.as_str()),
            digest: blake3::hash(&bytes),
            size: bytes.len(),
            is_v1beta1,
            storage_versions: stored.filter_map(|version| version.text_at("name")).map(str::to_owned).collect(),
            has_conversion_webhook: spec.get("conversion").text_at("strategy") == Some("Webhook"),
        }
    }
}

/// Appends bytes that differ for different nodes. This is quicker than JSON, because no text needs escaping.
fn push_node(bytes: &mut Vec<u8>, node: &Node<'_>) {
    match node {
        Node::Null => bytes.push(b'~'),
        Node::Bool(value) => bytes.push(u8::from(*value)),
        Node::Number(number) => push_text(bytes, b'#', &number.to_string()),
        Node::Text(text) => push_text(bytes, b'"', text),
        Node::List(items) => {
            bytes.push(b'[');
            items.iter().for_each(|item| push_node(bytes, item));
            bytes.push(b']');
        }
        Node::Map(entries) => {
            bytes.push(b'{');
            for entry in entries {
                push_text(bytes, b':', &entry.key);
                push_node(bytes, &entry.value);
            }
            bytes.push(b'}');
        }
    }
}

fn push_text(bytes: &mut Vec<u8>, tag: u8, text: &str) {
    const NEVER_IN_UTF8: u8 = 0xff;
    bytes.push(tag);
    bytes.extend_from_slice(text.as_bytes());
    bytes.push(NEVER_IN_UTF8);
}

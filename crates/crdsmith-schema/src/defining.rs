//! The Kinds whose objects define other Kinds, and how to recognise one in a file that is broken or cut short.

use memchr::memmem;

use crate::derived::{self, Derive};
use crate::yaml::Node;

pub(crate) struct DefiningKind {
    /// With the `/` that follows it in an `apiVersion`.
    pub group: &'static str,
    pub kind: &'static str,
    /// Makes the CRDs that the Kind's controller would make. A CRD needs none.
    pub derive: Option<Derive>,
}

pub(crate) const CRD: DefiningKind =
    DefiningKind { group: "apiextensions.k8s.io/", kind: "CustomResourceDefinition", derive: None };

const ALL: [DefiningKind; 4] = [
    CRD,
    DefiningKind {
        group: "apiextensions.crossplane.io/",
        kind: "CompositeResourceDefinition",
        derive: Some(derived::crossplane::derive),
    },
    DefiningKind { group: "kro.run/", kind: "ResourceGraphDefinition", derive: Some(derived::kro::derive) },
    DefiningKind {
        group: "templates.gatekeeper.sh/",
        kind: "ConstraintTemplate",
        derive: Some(derived::gatekeeper::derive),
    },
];

/// A CRD counts whatever its `apiVersion`, so that a wrong `apiVersion` is reported.
pub(crate) fn find(api_version: &str, kind: &str) -> Option<&'static DefiningKind> {
    ALL.iter().find(|defining| defining.kind == kind && (kind == CRD.kind || api_version.starts_with(defining.group)))
}

pub(crate) fn is_kind(kind: &str) -> bool {
    ALL.iter().any(|defining| defining.kind == kind)
}

/// Whether a document ends within the `apiVersion` and `kind` of a definition, as in `kind: CustomRes`.
pub(crate) fn is_cut_in_first_lines(node: &Node<'_>) -> bool {
    let keys = || node.entries().iter().map(|entry| &*entry.key);
    if !keys().any(|key| key == "apiVersion") || !keys().all(|key| key == "apiVersion" || key == "kind") {
        return false;
    }
    let (Some(api_version), kind) = (node.text_at("apiVersion"), node.text_at("kind").unwrap_or_default()) else {
        return false;
    };
    ALL.iter().any(|defining| {
        let has_group = api_version.starts_with(defining.group) || defining.group.starts_with(api_version);
        has_group && defining.kind.starts_with(kind)
    })
}

/// Whether text that cannot be parsed declares a definition. A mere mention, such as the `target` of a patch in a
/// kustomization, does not count.
pub(crate) fn is_declared_in(text: &[u8]) -> bool {
    let is_openapi = || memmem::find(text, b"x-kubernetes-group-version-kind").is_some();
    !text.is_empty() && (ALL.iter().any(|defining| declares(text, defining)) || is_openapi())
}

fn declares(text: &[u8], defining: &DefiningKind) -> bool {
    /// How far from `kind` the `apiVersion` of an indented object is looked for.
    const NEARBY: usize = 200;
    let is_unindented = |before_key: &[u8]| before_key.is_empty() || before_key.ends_with(b"\n");
    let has_kind = memmem::find_iter(text, defining.kind).any(|offset| {
        let nearby = &text[offset.saturating_sub(NEARBY)..text.len().min(offset + NEARBY)];
        let Some(before_key) = strip_key(&text[..offset], "kind") else { return false };
        is_unindented(before_key) || memmem::find(nearby, defining.group.as_bytes()).is_some()
    });
    // The group of CRDs has no other Kind, so its name is enough when the text ends before `kind`.
    let has_group = || {
        let mut keys = memmem::find_iter(text, CRD.group).filter_map(|offset| strip_key(&text[..offset], "apiVersion"));
        keys.any(|before_key| is_unindented(before_key) || before_key.trim_ascii() == b"{")
    };
    has_kind || (defining.kind == CRD.kind && has_group())
}

/// The text before a key, if `before_value` ends with that key and its colon, in YAML or in JSON.
fn strip_key<'a>(before_value: &'a [u8], key: &str) -> Option<&'a [u8]> {
    fn strip_quote(text: &[u8]) -> &[u8] {
        text.strip_suffix(b"\"").or(text.strip_suffix(b"'")).unwrap_or(text)
    }
    let through_key = strip_quote(before_value).trim_ascii_end().strip_suffix(b":")?.trim_ascii_end();
    strip_quote(through_key).strip_suffix(key.as_bytes()).map(strip_quote)
}

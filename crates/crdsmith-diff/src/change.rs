//! A difference between two packages, and what it means for programs.

use crdsmith_schema::Gvk;
use serde::Serialize;

/// One difference in one version of a Kind. Its text comes from the sources, and may hold any character.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// What it means for programs.
    pub impact: Impact,
    /// The API group.
    pub group: String,
    /// The Kind. For a change to an SDK, it may also be a named type of an OpenAPI document, such as `PodSpec`.
    pub kind: String,
    /// The API version.
    pub version: String,
    /// The field, such as `spec.ports[].name`, with `*` for the keys of a map. It is empty for the whole object.
    pub path: String,
    /// What changed: `kind`, `version`, `served`, `deprecated`, `field`, `rule`, or another key of the CRD.
    ///
    /// In an SDK it is `sdk-module`, `sdk-class`, `sdk-type`, `sdk-member`, `sdk-member-type` or `sdk-constant`.
    /// `missing` stands for a Kind that an incomplete source lacks, and that may therefore still exist.
    pub aspect: String,
    /// Its value before, if it had one.
    pub old: Option<String>,
    /// Its value now, if it has one.
    pub new: Option<String>,
    /// The languages whose SDKs have this change, such as `nodejs` and `go`. A change to the CRD itself has none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub languages: Vec<String>,
    /// An explanation for people, where the impact or the cause is not obvious.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

impl Change {
    pub(crate) fn new(impact: Impact, gvk: &Gvk, path: &str, aspect: &str, [old, new]: [Option<String>; 2]) -> Self {
        Self {
            impact,
            group: gvk.group.to_string(),
            kind: gvk.kind.to_string(),
            version: gvk.version.to_string(),
            path: path.to_owned(),
            aspect: aspect.to_owned(),
            old,
            new,
            languages: Vec::new(),
            note: None,
        }
    }
}

/// What a [`Change`] means for programs. The most serious impact is the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Impact {
    /// A program that worked may no longer compile, or its objects may be refused.
    Breaking,
    /// crdsmith cannot tell, so a person should look.
    Review,
    /// An addition or a loosening.
    Compatible,
}

//! The classes of the official Kubernetes SDK that a program can use. `official.txt` lists them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crdsmith_model::Gvk;

/// The groups of Kubernetes' own Kinds that have a dot in their name.
const DOTTED_GROUPS: [&str; 16] = [
    "admissionregistration.k8s.io",
    "apiextensions.k8s.io",
    "apiregistration.k8s.io",
    "certificates.k8s.io",
    "coordination.k8s.io",
    "discovery.k8s.io",
    "events.k8s.io",
    "flowcontrol.apiserver.k8s.io",
    "internal.apiserver.k8s.io",
    "networking.k8s.io",
    "node.k8s.io",
    "rbac.authorization.k8s.io",
    "resource.k8s.io",
    "scheduling.k8s.io",
    "storage.k8s.io",
    "storagemigration.k8s.io",
];
const PLAIN_GROUPS: [&str; 6] = ["apps", "autoscaling", "batch", "core", "extensions", "policy"];

/// By full name, such as `core/v1.PodSpec`.
static TYPES: LazyLock<BTreeMap<&str, OfficialType>> = LazyLock::new(|| {
    include_str!("official.txt").lines().filter(|line| !line.starts_with('#')).filter_map(parse_line).collect()
});

/// A resource or an input type of the official SDK.
#[derive(Debug)]
pub struct OfficialType {
    /// Such as `apps` or `rbac`.
    pub module: &'static str,
    /// Such as `v1`.
    pub version: &'static str,
    /// Such as `DeploymentSpec`.
    pub name: &'static str,
    /// Whether the type is a Kind, and so also a resource.
    pub is_kind: bool,
    pub(crate) is_cluster_scoped: bool,
    fields: &'static str,
}

/// A field of an [`OfficialType`].
pub(crate) struct OfficialField {
    pub key: &'static str,
    pub is_required: bool,
    /// In the notation of `official.txt`, such as `[]string`.
    pub type_text: &'static str,
}

impl OfficialType {
    pub(crate) fn fields(&self) -> impl Iterator<Item = OfficialField> {
        self.fields.split(' ').filter_map(|field| {
            let (key, type_text) = field.split_once(':')?;
            Some(OfficialField { key: key.trim_end_matches('!'), is_required: key.ends_with('!'), type_text })
        })
    }
}

fn parse_line(line: &'static str) -> Option<(&'static str, OfficialType)> {
    let (full_name, rest) = line.split_once(' ')?;
    let (role, fields) = rest.split_once(' ')?;
    let (module, rest) = full_name.split_once('/')?;
    let (version, name) = rest.split_once('.')?;
    let (is_kind, is_cluster_scoped) = (role != "type", role == "cluster");
    Some((full_name, OfficialType { module, version, name, is_kind, is_cluster_scoped, fields }))
}

pub(crate) fn named(full_name: &str) -> Option<&'static OfficialType> {
    TYPES.get(full_name)
}

/// The resource of a built-in Kind, if the table has it.
pub(crate) fn kind(gvk: &Gvk) -> Option<&'static OfficialType> {
    counterpart(gvk).filter(|found| found.is_kind)
}

/// The official type for a Kind or type of Kubernetes' own OpenAPI documents.
pub(crate) fn counterpart(gvk: &Gvk) -> Option<&'static OfficialType> {
    let module = gvk.group.split('.').next().filter(|_| is_built_in(gvk))?;
    named(&format!("{module}/{}.{}", gvk.version, gvk.kind))
}

/// Whether the group is one of Kubernetes' own.
pub(crate) fn is_built_in(gvk: &Gvk) -> bool {
    PLAIN_GROUPS.contains(&&*gvk.group) || DOTTED_GROUPS.contains(&&*gvk.group)
}

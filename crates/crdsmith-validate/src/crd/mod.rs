//! The checks that an API server makes of a CRD itself.

mod rules;
mod structure;

use std::sync::LazyLock;

use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_schema::Step;
use foldhash::{HashMap, HashSet};
use serde_json::Value;

use crate::finding::Finding;
use crate::json;
use crate::kinds::{Dialect, Kind, SERVER_TYPES};
use crate::names::{DNS_LABEL_FROM_LETTER, DNS_SUBDOMAIN, KIND};
use crate::node::{Node, ValueType, follow_field_path};
use crate::object::{self, Gaps, Request, check_name};
use crate::path::{Path, Segment};
use crate::subject::{Input, Subject};
use crate::verdict::MAX_FAULTS_PER_OBJECT;

const APPROVAL: &str = "api-approved.kubernetes.io";

static CRD_KIND: LazyLock<Kind> = LazyLock::new(|| Kind {
    root: Node { is_resource: true, ..SERVER_TYPES.named("CustomResourceDefinition").clone() },
    dialect: Dialect::BuiltIn,
    is_served: true,
    is_namespaced: false,
    has_status_subresource: true,
    replicas_path: None,
    crd_name: None,
    source: None,
});

/// What the documents with the same `metadata.name` have between them. A CRD may come as one file for each version, or
/// as a base with kustomize patches.
#[derive(Default)]
pub(crate) struct Pieces<'a>(HashMap<&'a str, Merged>);

#[derive(Clone, Copy, Default)]
struct Merged {
    has_complete_piece: bool,
    has_storage_version: bool,
}

impl<'a> Pieces<'a> {
    pub fn of(subjects: &'a [Subject<'_>]) -> Self {
        let mut pieces = Self::default();
        for crd in subjects.iter().filter(|subject| subject.is_crd()) {
            let merged = pieces.0.entry(crd.name().unwrap_or_default()).or_default();
            merged.has_complete_piece |= is_complete(&crd.object["spec"]);
            merged.has_storage_version |= storage_versions(&crd.object["spec"]).next().is_some();
        }
        pieces
    }
}

pub(crate) fn check(subject: &Subject<'_>, pieces: &Pieces<'_>) -> Vec<Finding> {
    let crd = &*subject.object;
    let merged = pieces.0.get(subject.name().unwrap_or_default()).copied().unwrap_or_default();
    if matches!(subject.gaps, Gaps::Everywhere) || (merged.has_complete_piece && !is_complete(&crd["spec"])) {
        return vec![unchecked("a patch of a CRD is not checked", "check the result, as in `kustomize:DIR`")];
    }
    if json::contains_unknown(&crd["spec"]) {
        return vec![unchecked("a CRD with unknown or secret values is not checked", "only a cluster can check this")];
    }
    if crd["apiVersion"] != "apiextensions.k8s.io/v1" {
        let message = format!("an API server does not serve CRDs as {}", json::shown(&crd["apiVersion"]));
        let help = "convert the CRD to apiextensions.k8s.io/v1; Kubernetes 1.22 removed v1beta1";
        return vec![Finding::new(codes::REFUSED_CRD, &Path::Root.key("apiVersion"), message, help)];
    }

    let mut findings =
        object::check(&CRD_KIND, &SERVER_TYPES, &Request { object: crd, previous: None, gaps: &subject.gaps });
    check_names(crd, &mut findings);
    check_settings(crd, &mut findings);
    check_versions(&crd["spec"], merged, &mut findings);
    for finding in findings.iter_mut().filter(|finding| finding.is_refusal()) {
        finding.code = codes::REFUSED_CRD;
    }
    findings
}

/// Checks the schema that objects are held against, if it comes from a source. A fault there, such as a rule that does
/// not compile, would otherwise show as a fault of each object.
pub(crate) fn check_source(kind: &Kind, version_name: &str) -> Option<Vec<Diagnostic>> {
    let source = kind.source.as_ref()?;
    let version = source.crd.version(version_name)?;
    let schema_path = version.schema_path().into_iter().map(|step| match step {
        Step::Key(key) => Segment::key(key),
        Step::Index(index) => Segment::Index(index),
    });
    let subject = Subject::of_manifest(Input { document: &source.crd.document, file: &source.file });
    let findings = structure::check(version.schema()?.value(), &kind.root, kind.has_status_subresource, &Path::Root);
    let refusals = findings.into_iter().filter(Finding::is_refusal).map(|finding| {
        let path = schema_path.clone().chain(finding.path).collect();
        subject.diagnostic(Finding { code: codes::REFUSED_CRD, path, ..finding })
    });
    Some(refusals.take(MAX_FAULTS_PER_OBJECT).collect())
}

fn unchecked(message: &str, help: &str) -> Finding {
    Finding::new(codes::UNCHECKED_KIND, &Path::Root, message, help)
}

fn is_complete(spec: &Value) -> bool {
    ["group", "names", "versions"].iter().all(|key| !spec[key].is_null())
}

fn storage_versions(spec: &Value) -> impl Iterator<Item = usize> {
    json::items(&spec["versions"])
        .iter()
        .enumerate()
        .filter(|(_, version)| version["storage"] == true)
        .map(|(index, _)| index)
}

fn check_names(crd: &Value, findings: &mut Vec<Finding>) {
    let spec_path = Path::Root.key("spec");
    let (group, names, path) = (&crd["spec"]["group"], &crd["spec"]["names"], spec_path.key("names"));
    findings.extend(check_name(group, DNS_SUBDOMAIN, "group", &spec_path.key("group")));
    if json::known_text(group).is_some_and(|group| !group.contains('.')) {
        let help = "use a domain name, such as `shop.example.com`";
        findings.push(Finding::invalid(&spec_path.key("group"), "the group has no dot", help));
    }
    for (key, rule) in
        [("plural", DNS_LABEL_FROM_LETTER), ("singular", DNS_LABEL_FROM_LETTER), ("kind", KIND), ("listKind", KIND)]
    {
        findings.extend(check_name(&names[key], rule, &format!("`{key}`"), &path.key(key)));
    }
    for key in ["shortNames", "categories"] {
        for (index, name) in json::items(&names[key]).iter().enumerate() {
            findings.extend(check_name(name, DNS_LABEL_FROM_LETTER, "name", &path.key(key).index(index)));
        }
    }
    if names["kind"].is_string() && names["kind"] == names["listKind"] {
        let help = "remove `listKind`, or end it in `List`";
        findings.push(Finding::invalid(&path.key("listKind"), "`listKind` equals `kind`", help));
    }
    if let (Some(plural), Some(group), Some(name)) =
        (json::known_text(&names["plural"]), json::known_text(group), json::known_text(&crd["metadata"]["name"]))
        && name != format!("{plural}.{group}")
    {
        let message = "the name of a CRD must be its plural, a dot and its group";
        findings.push(Finding::invalid(
            &Path::Root.key("metadata").key("name"),
            message,
            format!("use `{plural}.{group}`"),
        ));
    }
}

fn check_settings(crd: &Value, findings: &mut Vec<Finding>) {
    let (spec, path) = (&crd["spec"], Path::Root.key("spec"));
    if spec["preserveUnknownFields"] == true {
        let help = "set `x-kubernetes-preserve-unknown-fields: true` in the schema instead";
        findings.push(Finding::invalid(
            &path.key("preserveUnknownFields"),
            "`preserveUnknownFields` cannot be true",
            help,
        ));
    }

    let dotted_group = format!(".{}", spec["group"].as_str().unwrap_or_default());
    let approval = crd["metadata"]["annotations"][APPROVAL].as_str().unwrap_or_default();
    let has_approval = approval.starts_with("unapproved") || approval.contains("://") || approval == json::UNKNOWN;
    if (dotted_group.ends_with(".k8s.io") || dotted_group.ends_with(".kubernetes.io")) && !has_approval {
        let message = format!("a group of the Kubernetes project needs the annotation `{APPROVAL}`");
        let help = "use a domain of your own, or set the annotation to the URL of the approval or to `unapproved`";
        findings.push(Finding::invalid(&Path::Root.key("metadata").key("annotations").key(APPROVAL), message, help));
    }

    let (webhook, conversion_path) = (&spec["conversion"]["webhook"], path.key("conversion"));
    let mut refuse =
        |message: &str, help: &str| findings.push(Finding::invalid(&conversion_path.key("webhook"), message, help));
    let review_versions = json::items(&webhook["conversionReviewVersions"]);
    if spec["conversion"]["strategy"] != "Webhook" {
        if !webhook["clientConfig"].is_null() || !review_versions.is_empty() {
            refuse(
                "there is a webhook, but the strategy is not `Webhook`",
                "set `strategy: Webhook`, or remove `webhook`",
            );
        }
    } else if webhook["clientConfig"]["url"].is_null() == webhook["clientConfig"]["service"].is_null() {
        refuse("a conversion webhook needs one address", "set either `url` or `service` in `webhook.clientConfig`");
    } else if !review_versions.iter().any(|version| version == "v1" || version == "v1beta1") {
        refuse(
            "a conversion webhook must name a review version that the server knows",
            "set `conversionReviewVersions: [v1]`",
        );
    }
}

fn check_versions(spec: &Value, merged: Merged, findings: &mut Vec<Finding>) {
    let spec_path = Path::Root.key("spec");
    let (versions, path) = (json::items(&spec["versions"]), spec_path.key("versions"));
    let help = "set `storage: true` in exactly one version";
    if !versions.is_empty() && !merged.has_storage_version {
        findings.push(Finding::invalid(&path, "the CRD has no storage version", help));
    }
    for index in storage_versions(spec).skip(1) {
        findings.push(Finding::invalid(
            &path.index(index).key("storage"),
            "the CRD has a second storage version",
            help,
        ));
    }

    let mut names_seen = HashSet::default();
    for (index, version) in versions.iter().enumerate() {
        let path = path.index(index);
        findings.extend(check_name(&version["name"], DNS_LABEL_FROM_LETTER, "version", &path.key("name")));
        if version["name"].as_str().is_some_and(|name| !names_seen.insert(name)) {
            findings.push(Finding::invalid(
                &path.key("name"),
                "an earlier version has the same name",
                "rename or remove this version",
            ));
        }
        if version["deprecationWarning"].is_string() && version["deprecated"] != true {
            let message = "a version that is not deprecated has a `deprecationWarning`";
            findings.push(Finding::invalid(&path.key("deprecationWarning"), message, "set `deprecated: true`"));
        }
        let schema = &version["schema"]["openAPIV3Schema"];
        if schema.is_object() {
            let root = Node::root(schema);
            let has_status = version["subresources"]["status"].is_object();
            findings.extend(structure::check(schema, &root, has_status, &path.key("schema").key("openAPIV3Schema")));
            check_selectable_fields(version, &root, &path.key("selectableFields"), findings);
        }
    }
}

fn check_selectable_fields(version: &Value, root: &Node, path: &Path<'_>, findings: &mut Vec<Finding>) {
    for (index, field) in json::items(&version["selectableFields"]).iter().enumerate() {
        let Some(json_path) = json::known_text(&field["jsonPath"]) else { continue };
        let value_type = follow_field_path(root, json_path).and_then(|(_, node)| node.value_type);
        let is_scalar = matches!(value_type, Some(ValueType::String | ValueType::Boolean | ValueType::Integer));
        if !is_scalar || json_path.contains('[') || json_path.starts_with(".metadata.") {
            let help = "name a string, boolean or integer of the schema outside `metadata`, such as `.spec.color`";
            findings.push(Finding::invalid(
                &path.index(index).key("jsonPath"),
                format!("`{json_path}` cannot be selected"),
                help,
            ));
        }
    }
}

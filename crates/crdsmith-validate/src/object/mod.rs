//! Does to one object what an API server does, in the server's order.

mod decoding;
mod gaps;
mod metadata;
mod previous;
mod rules;
mod scalars;
mod values;

use crdsmith_diagnostic::codes;
pub(crate) use gaps::Gaps;
pub(crate) use metadata::check_name;
pub(crate) use previous::Previous;
use serde_json::Value;
pub(crate) use values::Checker;

use crate::finding::Finding;
use crate::json;
use crate::kinds::{Dialect, Kind, Types};
use crate::names::{DNS_SUBDOMAIN, PATH_SEGMENT};
use crate::node::Node;
use crate::path::{Path, Segment};

/// An object on its way to an API server.
pub(crate) struct Request<'a> {
    pub object: &'a Value,
    /// Present for an object that exists already.
    pub previous: Option<&'a Previous>,
    pub gaps: &'a Gaps,
}

pub(crate) fn check(kind: &Kind, types: &Types, request: &Request<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    let (object, old) = decode(kind, request, &mut findings);

    let name_rule = if kind.dialect == Dialect::Custom { DNS_SUBDOMAIN } else { PATH_SEGMENT };
    metadata::check_root(&object["metadata"], name_rule, kind.is_namespaced, &mut findings);
    findings.extend(Checker::run(kind.dialect, types, &kind.root, &object, &Path::Root));
    findings.extend(kind.replicas_path.as_deref().and_then(|path| check_replicas(&object, path)));
    findings = findings.into_iter().filter_map(|finding| request.gaps.soften(finding)).collect();

    let is_update = request.previous.is_some_and(|previous| !previous.is_unchanged);
    let drop_ratcheted = |findings: &mut Vec<Finding>| {
        if let Some(old) = old.as_ref().filter(|_| is_update) {
            findings.retain(|finding| !previous::is_ratcheted(finding, &kind.root, &object, old));
        }
    };
    drop_ratcheted(&mut findings);
    if kind.dialect == Dialect::Custom && !findings.iter().any(|finding| finding.blocks_rules) {
        let place = rules::Place { value: &object, old: old.as_ref(), sent: Some(request.object) };
        findings.extend(rules::check(&kind.root, place, request.gaps, is_update));
        drop_ratcheted(&mut findings);
    }
    findings
}

/// The object as the server validates it, and the object that it replaces.
fn decode(kind: &Kind, request: &Request<'_>, findings: &mut Vec<Finding>) -> (Value, Option<Value>) {
    let mut object = request.object.clone();
    let mut old = request.previous.map(|previous| previous.stored.clone());
    if kind.dialect == Dialect::Custom {
        decoding::prune(&mut object, Some(&kind.root), &Path::Root, findings);
        if let (Some(old), Some(previous)) = (&mut old, request.previous) {
            decoding::prune(old, Some(&kind.root), &Path::Root, &mut Vec::new());
            decoding::fill_defaults(old, &kind.root);
            previous::keep_fields_of_others(&mut object, &previous.sent, old);
        }
        decoding::fill_defaults(&mut object, &kind.root);
    }
    if let Some(fields) = object.as_object_mut().filter(|_| kind.has_status_subresource) {
        fields.shift_remove("status");
        let old_status = old.as_ref().and_then(|old| old.get("status")).filter(|_| kind.dialect == Dialect::Custom);
        fields.extend(old_status.map(|status| ("status".to_owned(), status.clone())));
    }
    metadata::generate_name(&mut object);
    (object, old)
}

/// `path` is the `specReplicasPath` of a scale subresource, such as `.spec.replicas`.
fn check_replicas(object: &Value, path: &str) -> Option<Finding> {
    let names = || path.trim_start_matches('.').split('.');
    let replicas =
        names().try_fold(object, |parent, name| parent.get(name)).filter(|value| !json::is_unknown(value))?;
    if json::whole_number(replicas).is_some_and(|count| (0..=i32::MAX.into()).contains(&count)) {
        return None;
    }
    let message = format!("{} is not a count of replicas", json::shown(replicas));
    let finding = Finding::invalid(&Path::Root, message, format!("use an integer from 0 to {}", i32::MAX));
    Some(Finding { path: names().map(Segment::key).collect(), ratchet_depth: None, ..finding })
}

/// Holds the default of a schema against that schema. The paths of the findings start at the default.
pub(crate) fn check_default(node: &Node, default: &Value) -> Vec<Finding> {
    let mut findings = Vec::new();
    decoding::prune(&mut default.clone(), Some(node), &Path::Root, &mut findings);
    findings.extend(Checker::run(Dialect::Custom, &Types::default(), node, default, &Path::Root));
    // The server does not look for repeated items in a default.
    findings.retain(|finding| finding.is_refusal() && finding.code != codes::REPEATED_ITEM);
    for old in [Some(default), None] {
        if findings.is_empty() {
            let place = rules::Place { value: default, old, sent: Some(default) };
            findings.extend(rules::check(node, place, &Gaps::None, true).into_iter().filter(Finding::is_refusal));
        }
    }
    findings
}

//! The checks of `metadata`, which are the same for every Kind and stand in no CRD.

use serde_json::Value;

use super::Checker;
use crate::finding::Finding;
use crate::json;
use crate::kinds::{Dialect, SERVER_TYPES};
use crate::names::{DNS_LABEL, KIND, LABEL_VALUE, NameRule, PATH_SEGMENT, QUALIFIED_NAME};
use crate::path::Path;

const MAX_ANNOTATION_BYTES: usize = 256 << 10;

/// Does what the server does with `generateName`, so that the name can be checked.
pub(super) fn generate_name(object: &mut Value) {
    const LONGEST_PREFIX: usize = 58;
    let Some(metadata) = object.get_mut("metadata") else { return };
    if let Some(prefix) = json::known_text(&metadata["generateName"]).filter(|_| is_blank(&metadata["name"])) {
        metadata["name"] = format!("{}xxxxx", &prefix[..prefix.floor_char_boundary(LONGEST_PREFIX)]).into();
    }
}

/// The server ignores the namespace of an object whose Kind has none.
pub(super) fn check_root(metadata: &Value, name_rule: NameRule, is_namespaced: bool, findings: &mut Vec<Finding>) {
    let path = Path::Root.key("metadata");
    if is_blank(&metadata["name"]) && !json::is_unknown(metadata) && is_blank(&metadata["generateName"]) {
        findings.push(Finding::missing(&path, "name"));
    }
    findings.extend(check_name(&metadata["name"], name_rule, "name", &path.key("name")));
    if is_namespaced {
        findings.extend(check_name(&metadata["namespace"], DNS_LABEL, "namespace", &path.key("namespace")));
    }
    check_common(metadata, &path, findings);
}

/// Checks a value of `x-kubernetes-embedded-resource`, which needs a Kind but no name.
pub(super) fn check_embedded(resource: &Value, path: &Path<'_>, findings: &mut Vec<Finding>) {
    const API_VERSION: NameRule =
        NameRule { accepts: |text| text.matches('/').count() <= 1, help: "write it as `GROUP/VERSION`, or `v1`" };
    for (field, rule) in [("apiVersion", API_VERSION), ("kind", KIND)] {
        match &resource[field] {
            value if is_blank(value) => findings.push(Finding::missing(path, field)),
            value @ Value::String(_) => findings.extend(check_name(value, rule, field, &path.key(field))),
            _ => findings.push(Finding::invalid(&path.key(field), format!("`{field}` must be a string"), rule.help)),
        }
    }
    let (metadata, path) = (&resource["metadata"], path.key("metadata"));
    findings.extend(check_name(&metadata["name"], PATH_SEGMENT, "name", &path.key("name")));
    findings.extend(check_name(&metadata["namespace"], DNS_LABEL, "namespace", &path.key("namespace")));
    check_common(metadata, &path, findings);
}

/// Passes a value that is empty, unknown or no string, which other checks deal with.
pub(crate) fn check_name(value: &Value, rule: NameRule, noun: &str, path: &Path<'_>) -> Option<Finding> {
    json::known_text(value).filter(|text| !(rule.accepts)(text))?;
    Some(Finding::invalid(path, format!("{} is not a valid {noun}", json::shown(value)), rule.help))
}

fn is_blank(value: &Value) -> bool {
    value.is_null() || value == ""
}

fn check_common(metadata: &Value, path: &Path<'_>, findings: &mut Vec<Finding>) {
    findings.extend(Checker::run(Dialect::BuiltIn, &SERVER_TYPES, SERVER_TYPES.named("ObjectMeta"), metadata, path));
    let invalid_key = |map: &Path<'_>, key: &str| {
        let message = format!("{} is not a valid key", json::shown(&key.into()));
        Finding::invalid(&map.key(key), message, QUALIFIED_NAME.help)
    };

    let labels = path.key("labels");
    for (key, value) in json::entries(&metadata["labels"]) {
        findings.extend((!(QUALIFIED_NAME.accepts)(key)).then(|| invalid_key(&labels, key)));
        findings.extend(check_name(value, LABEL_VALUE, "value of a label", &labels.key(key)));
    }

    let (annotations, mut bytes) = (path.key("annotations"), 0);
    for (key, value) in json::entries(&metadata["annotations"]) {
        findings.extend((!(QUALIFIED_NAME.accepts)(&key.to_lowercase())).then(|| invalid_key(&annotations, key)));
        bytes += key.len() + value.as_str().map_or(0, str::len);
    }
    if bytes > MAX_ANNOTATION_BYTES {
        let message = format!("the annotations have {bytes} bytes, but at most {MAX_ANNOTATION_BYTES} are allowed");
        findings.push(Finding::invalid(&annotations, message, "move large values to a ConfigMap").blocking());
    }

    for (index, finalizer) in json::items(&metadata["finalizers"]).iter().enumerate() {
        findings.extend(check_name(finalizer, QUALIFIED_NAME, "finalizer", &path.key("finalizers").index(index)));
    }
    if json::items(&metadata["ownerReferences"]).iter().filter(|owner| owner["controller"] == true).count() > 1 {
        let message = "more than one owner is a controller";
        findings.push(Finding::invalid(&path.key("ownerReferences"), message, "keep one `controller: true`"));
    }
}

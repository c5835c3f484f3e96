//! Checks that the CEL rules of a CRD compile.

use serde_json::Value;

use crate::cel::{self, ParseFailure, Type};
use crate::finding::Finding;
use crate::json;
use crate::node::{Node, follow_field_path};
use crate::path::Path;

/// `lacks_old_state` says that the node is within a list whose items have no identity.
pub(super) fn check(schema: &Value, node: &Node, lacks_old_state: bool, path: &Path<'_>) -> Vec<Finding> {
    let rules_path = path.key("x-kubernetes-validations");
    let mut findings = Vec::new();
    for (index, rule) in json::items(&schema["x-kubernetes-validations"]).iter().enumerate() {
        let path = rules_path.index(index);
        findings.extend(check_expression(rule, "rule", &Type::Bool, node, &path));
        findings.extend(check_expression(rule, "messageExpression", &Type::String, node, &path));
        findings.extend(check_old_self(rule, lacks_old_state, &path));
        findings.extend(check_message(rule, &path));
        if let Some(field_path) =
            json::known_text(&rule["fieldPath"]).filter(|text| follow_field_path(node, text).is_none())
        {
            let help = "name a field below the rule, such as `.replicas` or `.labels['app']`";
            findings.push(Finding::invalid(&path.key("fieldPath"), format!("`{field_path}` leads to no field"), help));
        }
    }
    findings
}

fn check_expression(rule: &Value, key: &str, expected: &Type<'_>, node: &Node, path: &Path<'_>) -> Option<Finding> {
    let path = path.key(key);
    let error = match &*cel::parse(json::known_text(&rule[key])?.trim()) {
        Ok(expression) => cel::type_error(expression, node, rule["optionalOldSelf"] == true, expected)?,
        Err(ParseFailure::Syntax(error)) => error.clone(),
        Err(other) => return Some(Finding::unchecked(&path, "a rule", &other.reason())),
    };
    let help = "correct the expression; `self` is the value that the rule stands on";
    Some(Finding::invalid(&path, format!("the {key} does not compile: {error}"), help))
}

fn check_old_self(rule: &Value, lacks_old_state: bool, path: &Path<'_>) -> Option<Finding> {
    let uses_old_self = cel::parse(rule["rule"].as_str()?.trim()).as_ref().as_ref().ok()?.uses_old_self();
    if uses_old_self && lacks_old_state {
        let help = "give the enclosing list `x-kubernetes-list-type: map`, or put the rule on the list";
        return Some(Finding::invalid(&path.key("rule"), "`oldSelf` cannot be used in the items of this list", help));
    }
    let message = "`optionalOldSelf` is set, but the rule does not use `oldSelf`";
    let is_pointless = !uses_old_self && !rule["optionalOldSelf"].is_null();
    is_pointless.then(|| Finding::invalid(&path.key("optionalOldSelf"), message, "remove `optionalOldSelf`"))
}

fn check_message(rule: &Value, path: &Path<'_>) -> Option<Finding> {
    let text = |key: &str| rule[key].as_str().unwrap_or_default().trim();
    let has_line_break = |key: &str| text(key).contains(['\n', '\r']);
    let message = if has_line_break("message") {
        "the message has a line break"
    } else if text("message").is_empty() && has_line_break("rule") {
        "a rule of several lines needs a message"
    } else {
        return None;
    };
    Some(Finding::invalid(&path.key("message"), message, "write a `message` of one line"))
}

//! Walks an object, and evaluates the CEL rules of its schema.

use crdsmith_diagnostic::codes;
use serde_json::Value;

use super::gaps::{Gaps, root_property};
use super::previous::old_item;
use crate::cel::{self, Bindings, Budget, Expression, Extent, Failure, Selector};
use crate::finding::Finding;
use crate::json;
use crate::node::{CelRule, Node, follow_field_path};
use crate::path::{Path, Segment};

/// One place in an object, in each of the object's states.
#[derive(Clone, Copy)]
pub(super) struct Place<'v> {
    /// With defaults. This is `self`.
    pub value: &'v Value,
    /// This is `oldSelf`.
    pub old: Option<&'v Value>,
    /// As the user gave it.
    pub sent: Option<&'v Value>,
}

/// Unless `is_update` is set, only rules with `optionalOldSelf` see the old state.
pub(super) fn check(root: &Node, place: Place<'_>, gaps: &Gaps, is_update: bool) -> Vec<Finding> {
    let mut walk = Walk { gaps, is_update, budget: Budget::default(), findings: Vec::new() };
    walk.visit(root, place, &Path::Root);
    walk.findings
}

struct Walk<'g> {
    gaps: &'g Gaps,
    is_update: bool,
    budget: Budget,
    findings: Vec<Finding>,
}

impl Walk<'_> {
    fn visit(&mut self, node: &Node, place: Place<'_>, path: &Path<'_>) {
        let place = Place { old: place.old.filter(|old| !old.is_null()), ..place };
        if !node.rules.is_empty() && !place.value.is_null() {
            let bindings = Bindings::new(node, place.value, place.old);
            for rule in &node.rules {
                let finding = self.check_rule(rule, node, &bindings, place, path);
                self.findings.extend(finding);
            }
        }
        // Every part of an unknown old value is unknown too.
        let unknown_old = place.old.filter(|old| json::is_unknown(old));
        for (name, value) in json::entries(place.value) {
            if let Some(child) = node.field(name) {
                let old = unknown_old.or_else(|| place.old?.get(name));
                let sent = place.sent.and_then(|sent| sent.get(name));
                self.visit(child, Place { value, old, sent }, &path.key(name));
            }
        }
        let Some(item_node) = &node.items else { return };
        for (index, value) in json::items(place.value).iter().enumerate() {
            let old = unknown_old.or_else(|| old_item(node, value, place.old?));
            let sent = place.sent.and_then(|sent| sent.get(index));
            self.visit(item_node, Place { value, old, sent }, &path.index(index));
        }
    }

    fn check_rule(
        &mut self,
        rule: &CelRule,
        node: &Node,
        bindings: &Bindings<'_>,
        place: Place<'_>,
        path: &Path<'_>,
    ) -> Option<Finding> {
        let unchecked =
            |reason: &str| Some(Finding::unchecked(path, &format!("the rule `{}`", one_line(&rule.text)), reason));
        let parsed = cel::parse(&rule.text);
        let expression = match &*parsed {
            Ok(expression) => expression,
            Err(failure) => return unchecked(&failure.reason()),
        };
        let is_transition = expression.uses_old_self();
        let has_old_state = self.is_update && place.old.is_some();
        if is_transition && !rule.has_optional_old_self && !has_old_state {
            return None;
        }
        if reads_unknown(expression, place) {
            return unchecked("it reads a value that is unknown or secret");
        }
        let failed = |message| {
            Finding::new(codes::FAILED_RULE, path, message, format!("the rule is `{}`", one_line(&rule.text)))
        };
        match bindings.holds(expression, rule.has_optional_old_self, &mut self.budget) {
            Ok(true) => None,
            Err(Failure::Unsupported(reason)) => unchecked(&reason),
            _ if self.reads_gap(expression, place, path) => unchecked("it reads a field that may be set elsewhere"),
            Err(Failure::Error(error)) => {
                let message = format!("{} (the rule stopped because {error})", fixed_message(rule));
                Some(Finding { ratchet_depth: None, ..failed(message) })
            }
            Ok(false) => {
                let mut finding =
                    failed(self.computed_message(rule, bindings, place).unwrap_or_else(|| fixed_message(rule)));
                let field = rule.field_path.as_deref().and_then(|field_path| follow_field_path(node, field_path));
                finding.path.extend(field.into_iter().flat_map(|(names, _)| names).map(Segment::Key));
                finding.ratchet_depth = finding.ratchet_depth.filter(|_| !is_transition);
                Some(finding)
            }
        }
    }

    fn computed_message(&mut self, rule: &CelRule, bindings: &Bindings<'_>, place: Place<'_>) -> Option<String> {
        let parsed = cel::parse(rule.message_expression.as_deref()?);
        let expression = parsed.as_ref().as_ref().ok().filter(|expression| !reads_unknown(expression, place))?;
        bindings.message(expression, &mut self.budget)
    }

    /// Whether a field that is missing here, but may reach the server, could change the rule's result.
    fn reads_gap(&self, expression: &Expression, place: Place<'_>, path: &Path<'_>) -> bool {
        let segments = path.segments();
        expression.reads.iter().filter(|read| !read.is_of_old_self).any(|read| {
            let first_field = match read.path.first() {
                Some(Selector::Field(name)) => Some(name.as_str()),
                _ => None,
            };
            let is_open_ended = |value: &Value| match read.extent {
                Extent::Presence => false,
                Extent::Keys => value.is_object(),
                Extent::Whole => value.is_object() || has_nested_object(value),
            };
            let is_gap = |found: Option<&Value>| found.is_none_or(|value| value.is_null() || is_open_ended(value));
            self.gaps.affect(root_property(&segments).or(first_field)) && any_reached(place.sent, &read.path, &is_gap)
        })
    }
}

fn reads_unknown(expression: &Expression, place: Place<'_>) -> bool {
    expression.reads.iter().any(|read| {
        let is_unknown = if read.extent == Extent::Whole { json::contains_unknown } else { json::is_unknown };
        let start = if read.is_of_old_self { place.old } else { Some(place.value) };
        any_reached(start, &read.path, &|found| found.is_some_and(is_unknown))
    })
}

/// Whether `test` holds for any value at the end of a path. The path ends early at an unknown or missing value.
fn any_reached(value: Option<&Value>, path: &[Selector], test: &dyn Fn(Option<&Value>) -> bool) -> bool {
    match (value.filter(|value| !json::is_unknown(value)), path) {
        (None, _) | (_, []) => test(value),
        (Some(parent), [Selector::Field(name), rest @ ..]) => any_reached(parent.get(name), rest, test),
        (Some(parent), [Selector::Any, rest @ ..]) => {
            let mut children = json::items(parent).iter().chain(json::entries(parent).map(|(_, child)| child));
            children.any(|child| any_reached(Some(child), rest, test))
        }
    }
}

fn has_nested_object(value: &Value) -> bool {
    json::items(value).iter().any(|item| item.is_object() || item.is_null() || has_nested_object(item))
}

fn fixed_message(rule: &CelRule) -> String {
    rule.message.clone().unwrap_or_else(|| format!("failed rule: {}", one_line(&rule.text)))
}

fn one_line(text: &str) -> String {
    text.lines().map(str::trim).collect::<Vec<_>>().join(" ")
}

//! Holds a value against everything in its schema except the CEL rules.

use crdsmith_diagnostic::codes;
use foldhash::HashSet;
use serde_json::{Map, Value};

use super::{metadata, scalars};
use crate::finding::Finding;
use crate::kinds::{Dialect, Types};
use crate::node::{Additional, ListType, Node, ValueType};
use crate::path::Path;
use crate::{formats, json};

pub(crate) struct Checker<'t> {
    dialect: Dialect,
    types: &'t Types,
    findings: Vec<Finding>,
    /// Within a branch of `anyOf` or the like, an undeclared field is no fault.
    is_in_branch: bool,
}

impl<'t> Checker<'t> {
    pub fn run(dialect: Dialect, types: &'t Types, node: &Node, value: &Value, path: &Path<'_>) -> Vec<Finding> {
        let mut checker = Self { dialect, types, findings: Vec::new(), is_in_branch: false };
        checker.check(node, value, path);
        checker.findings
    }

    fn check_child(&mut self, node: &Node, value: &Value, path: &Path<'_>) {
        let node = self.types.resolve(node);
        self.check(node, value, path);
    }

    fn check(&mut self, node: &Node, value: &Value, path: &Path<'_>) {
        if json::is_unknown(value) {
            let unchecked = || Finding::unchecked(path, "a value", "it is unknown or secret");
            return self.findings.extend(restricts_values(node).then(unchecked));
        }
        // Go reads a null as a missing field.
        if value.is_null() && self.dialect == Dialect::BuiltIn {
            return;
        }
        if let Some(expected) = node.value_type.filter(|expected| !self.has_type(node, value, *expected)) {
            return self.findings.push(wrong_type(value, expected, path));
        }
        self.findings.extend(scalars::check_enum(node, value, self.dialect, path));
        match value {
            Value::Null => return,
            Value::Bool(_) => {}
            Value::Number(_) => self.findings.extend(scalars::check_number(node, value, self.dialect, path)),
            Value::String(text) => self.findings.extend(scalars::check_string(node, text, self.dialect, path)),
            Value::Array(items) => self.check_list(node, items, path),
            Value::Object(fields) => self.check_object(node, fields, path),
        }
        if node.is_resource && value.is_object() && !matches!(path, Path::Root) && self.dialect == Dialect::Custom {
            metadata::check_embedded(value, path, &mut self.findings);
        }
        self.check_combinators(node, value, path);
        if self.dialect == Dialect::BuiltIn && !node.rules.is_empty() {
            self.findings.push(Finding::unchecked(path, "a CEL rule", "this OpenAPI document leaves out the defaults"));
        }
    }

    fn has_type(&self, node: &Node, value: &Value, expected: ValueType) -> bool {
        // The server takes a list in the place of a string that has a format.
        let has_format = || node.format.as_deref().and_then(formats::find).is_some();
        match ValueType::of(value) {
            None => node.is_nullable,
            Some(ValueType::Array) if expected == ValueType::String => self.dialect == Dialect::Custom && has_format(),
            Some(found) => expected.includes(found),
        }
    }

    fn check_list(&mut self, node: &Node, items: &[Value], path: &Path<'_>) {
        self.findings.extend(scalars::check_count(items.len(), &node.item_count, "the list", "item", path));
        if let Some(item_node) = &node.items {
            items.iter().enumerate().for_each(|(index, item)| self.check_child(item_node, item, &path.index(index)));
        }
        if self.dialect == Dialect::Custom && node.list_type != ListType::Atomic {
            self.check_repeats(node, items, path);
        }
    }

    fn check_repeats(&mut self, node: &Node, items: &[Value], path: &Path<'_>) {
        let mut seen = HashSet::default();
        for (index, item) in items.iter().enumerate() {
            let identity = if node.list_type == ListType::Map { node.key_of(item) } else { vec![item] };
            if json::is_unknown(item)
                || identity.iter().copied().any(json::contains_unknown)
                || seen.insert(identity.clone())
            {
                continue;
            }
            let (message, help) = if node.list_type == ListType::Map {
                let keys =
                    node.list_keys.iter().zip(&identity).map(|(key, value)| format!("`{key}: {}`", json::shown(value)));
                (
                    format!("an earlier item also has {}", keys.collect::<Vec<_>>().join(" and ")),
                    "give each item its own key",
                )
            } else {
                (format!("{} is in the list twice", json::shown(item)), "remove the repeated item")
            };
            let finding = Finding::new(codes::REPEATED_ITEM, &path.index(index), message, help);
            self.findings.push(Finding { is_about_absence: identity.iter().any(|part| part.is_null()), ..finding });
        }
    }

    fn check_object(&mut self, node: &Node, fields: &Map<String, Value>, path: &Path<'_>) {
        let count = scalars::check_count(fields.len(), &node.property_count, "the object", "field", path);
        let has_too_few = node.property_count.least.is_some_and(|least| (fields.len() as i64) < least);
        self.findings.extend(count.map(|finding| Finding { is_about_absence: has_too_few, ..finding }));

        let null_counts = self.dialect == Dialect::Custom;
        let is_present = |name: &str| fields.get(name).is_some_and(|value| null_counts || !value.is_null());
        let missing = node.required.iter().filter(|name| !is_present(name));
        self.findings.extend(missing.map(|name| Finding::missing(path, name)));

        for (name, value) in fields {
            match node.field(name) {
                // `metadata::check_root` knows more than the document's `ObjectMeta` does.
                Some(child) if child.reference.is_some() && node.is_resource_field(name) => {}
                Some(child) => self.check_child(child, value, &path.key(name)),
                None if self.refuses_undeclared(node) && !node.is_resource_field(name) => {
                    self.findings.push(Finding::unknown_field(path, name, node.property_names()));
                }
                None => {}
            }
        }
    }

    /// The unknown fields of a custom object have been reported and removed by now.
    fn refuses_undeclared(&self, node: &Node) -> bool {
        match node.additional {
            Additional::Forbidden => true,
            Additional::Any | Additional::Values(_) => false,
            Additional::Unset => {
                let is_closed = !node.properties.is_empty() && !node.preserves_unknown_fields;
                is_closed && self.dialect == Dialect::BuiltIn && !self.is_in_branch
            }
        }
    }

    fn check_branch(&self, branch: &Node, value: &Value, path: &Path<'_>) -> Vec<Finding> {
        let mut checker =
            Checker { dialect: self.dialect, types: self.types, findings: Vec::new(), is_in_branch: true };
        checker.check(branch, value, path);
        checker.findings
    }

    fn check_combinators(&mut self, node: &Node, value: &Value, path: &Path<'_>) {
        for branch in &node.all_of {
            self.findings.extend(self.check_branch(branch, value, path));
        }
        for (keyword, branches) in [("anyOf", &*node.any_of), ("oneOf", &*node.one_of), ("not", not_branch(node))] {
            if branches.is_empty() {
                continue;
            }
            let outcomes: Vec<_> = branches.iter().map(|branch| self.check_branch(branch, value, path)).collect();
            let matches = outcomes.iter().filter(|findings| !findings.iter().any(Finding::is_refusal)).count();
            let is_certain = !outcomes.iter().flatten().any(Finding::is_unchecked);
            let message = match (keyword, matches) {
                ("anyOf" | "oneOf", 0) => {
                    format!("the value fits no alternative of `{keyword}`: {}", reasons(&outcomes))
                }
                _ if !is_certain => {
                    self.findings.extend(outcomes.into_iter().flatten().find(Finding::is_unchecked));
                    continue;
                }
                ("oneOf", 2..) => format!("the value fits {matches} alternatives of `oneOf`, but must fit only one"),
                ("not", 1) => "the value has a form that the schema forbids with `not`".to_owned(),
                _ => continue,
            };
            let finding = Finding::invalid(path, message, combinator_help(keyword, branches));
            self.findings.push(Finding { is_about_absence: value.is_object() || value.is_array(), ..finding });
        }
    }
}

fn not_branch(node: &Node) -> &[Node] {
    node.not.as_deref().map_or(&[], std::slice::from_ref)
}

/// The first fault of each alternative.
fn reasons(outcomes: &[Vec<Finding>]) -> String {
    let first_faults = outcomes.iter().filter_map(|findings| findings.iter().find(|finding| finding.is_refusal()));
    first_faults.map(|finding| finding.message.as_str()).collect::<Vec<_>>().join("; or ")
}

/// Most combinators in CRDs say which fields go together.
fn combinator_help(keyword: &str, branches: &[Node]) -> String {
    let choices = branches.iter().filter(|branch| !branch.required.is_empty());
    let choices: Vec<_> = choices.map(|branch| format!("`{}`", branch.required.join("` with `"))).collect();
    match keyword {
        _ if choices.is_empty() => format!("see `{keyword}` in the schema of this field"),
        "not" => format!("do not set {}", choices.join(", ")),
        "anyOf" => format!("set at least one of {}", choices.join(", ")),
        _ => format!("set only one of {}", choices.join(", ")),
    }
}

fn wrong_type(value: &Value, expected: ValueType, path: &Path<'_>) -> Finding {
    let found = ValueType::of(value).map_or("null", ValueType::in_words);
    let help = match (expected, value) {
        (ValueType::String, Value::Bool(_) | Value::Number(_)) => "put the value in quotes".to_owned(),
        (_, Value::Null) => "remove the empty value".to_owned(),
        _ => format!("give {}", expected.in_words()),
    };
    let finding =
        Finding::new(codes::WRONG_TYPE, path, format!("expected {}, found {found}", expected.in_words()), help);
    Finding { is_about_absence: value.is_null(), ..finding }.blocking()
}

/// Whether the schema asks more of a value than its type.
fn restricts_values(node: &Node) -> bool {
    let counts = [&node.length, &node.item_count, &node.property_count];
    let mut branches = [&node.all_of, &node.any_of, &node.one_of].into_iter().flatten();
    node.pattern.is_some()
        || !node.allowed_values.is_empty()
        || node.format.as_deref().and_then(formats::find).is_some()
        || node.minimum.limit.or(node.maximum.limit).or(node.multiple_of).is_some()
        || counts.iter().any(|count| count.least.or(count.most).is_some())
        || !node.properties.is_empty()
        || !node.required.is_empty()
        || node.not.is_some()
        || branches.any(restricts_values)
        || node.items.as_deref().or(node.map_values()).is_some_and(restricts_values)
}

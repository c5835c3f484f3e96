//! Checks that a CRD's schema is structural, and that its keywords and defaults agree with each other.

use crdsmith_diagnostic::codes;
use serde_json::Value;

use super::rules;
use crate::finding::{Finding, closest};
use crate::go::pattern;
use crate::json;
use crate::kinds::{Dialect, SERVER_TYPES};
use crate::node::{Additional, ListType, Node, RESOURCE_FIELDS, ValueType};
use crate::object::{self, Checker};
use crate::path::{self, Path};

const UNSUPPORTED: [&str; 7] =
    ["$ref", "additionalItems", "definitions", "dependencies", "id", "patternProperties", "uniqueItems"];
/// A branch of a combinator may restrict values, but not say what they are.
const NOT_IN_BRANCHES: &str = "additionalProperties default description nullable title type \
    x-kubernetes-embedded-resource x-kubernetes-int-or-string x-kubernetes-list-map-keys x-kubernetes-list-type \
    x-kubernetes-map-type x-kubernetes-preserve-unknown-fields x-kubernetes-validations";
const NOT_AT_ROOT_WITH_STATUS: &str = "allOf anyOf default enum maxProperties minProperties not oneOf \
    x-kubernetes-embedded-resource x-kubernetes-map-type";

pub(super) fn check(schema: &Value, root: &Node, has_status_subresource: bool, path: &Path<'_>) -> Vec<Finding> {
    let mut walk = Walk { findings: Vec::new() };
    walk.check_root(schema, root, has_status_subresource, path);
    walk.visit(schema, root, Surroundings { is_root: true, ..Surroundings::default() }, path);
    walk.findings
}

/// What is above a node.
#[derive(Clone, Copy, Default)]
struct Surroundings {
    /// Whether the node is the root, or is within a combinator of the root.
    is_root: bool,
    /// The server does not notice an unknown keyword below `items` or `additionalProperties`.
    ignores_unknown_keywords: bool,
    /// The items of a list have no old state, unless the list is of type `map`.
    lacks_old_state: bool,
    /// The node is `apiVersion`, `kind` or `metadata` of a resource, or is below one.
    is_in_resource_field: bool,
}

struct Walk {
    findings: Vec<Finding>,
}

impl Walk {
    fn refuse(&mut self, path: &Path<'_>, message: impl Into<String>, help: impl Into<String>) {
        self.findings.push(Finding::invalid(path, message, help));
    }

    fn check_root(&mut self, schema: &Value, root: &Node, has_status_subresource: bool, path: &Path<'_>) {
        for keyword in ["additionalProperties", "nullable"].into_iter().filter(|keyword| is_set(schema, keyword)) {
            self.refuse(
                &path.key(keyword),
                format!("the root of a schema cannot have `{keyword}`"),
                "move it to a property",
            );
        }
        for keyword in
            NOT_AT_ROOT_WITH_STATUS.split(' ').filter(|keyword| has_status_subresource && is_set(schema, keyword))
        {
            let message = format!("the root of a schema cannot have `{keyword}` if there is a status subresource");
            self.refuse(&path.key(keyword), message, "move it to `spec`, or use a CEL rule");
        }
        if root.value_type.is_some_and(|value_type| value_type != ValueType::Object) {
            self.refuse(&path.key("type"), "the root of a schema must be an object", "use `type: object`");
        }

        let (properties, metadata) = (path.key("properties"), &schema["properties"]["metadata"]);
        let is_harmless =
            |keyword: &str| matches!(keyword, "default" | "example" | "externalDocs" | "properties" | "type");
        let has_other_keyword =
            json::entries(metadata).any(|(keyword, _)| !is_harmless(keyword) && is_set(metadata, keyword));
        let has_other_property =
            json::entries(&metadata["properties"]).any(|(name, _)| !matches!(name, "name" | "generateName"));
        if has_other_keyword || has_other_property {
            let message = "the schema of `metadata` may restrict only `name` and `generateName`";
            self.refuse(
                &properties.key("metadata"),
                message,
                "leave only `type: object`, and remove any description too",
            );
        }
        for name in RESOURCE_FIELDS.into_iter().filter(|name| root.properties.get(*name).is_some_and(has_any_default)) {
            self.refuse(&properties.key(name), format!("`{name}` cannot have a default"), "remove the default");
        }
    }

    fn visit(&mut self, schema: &Value, node: &Node, around: Surroundings, path: &Path<'_>) {
        let faults_before = self.findings.len();
        self.check_keywords(schema, around, path);
        self.check_type(schema, node, path);
        self.check_resource(schema, node, path);
        self.check_list(schema, node, path);
        self.check_required(node, path);
        self.check_branches(schema, node, around, is_integer_or_string(&schema["anyOf"]), path);

        let around = Surroundings { is_root: false, ..around };
        for (name, child_schema) in json::entries(&schema["properties"]) {
            let is_in_resource_field = around.is_in_resource_field || node.is_resource_field(name);
            if let Some(child) = node.properties.get(name) {
                self.visit(
                    child_schema,
                    child,
                    Surroundings { is_in_resource_field, ..around },
                    &path.key("properties").key(name),
                );
            }
        }
        let below = Surroundings { ignores_unknown_keywords: true, ..around };
        if let Some(values) = node.map_values() {
            self.visit(&schema["additionalProperties"], values, below, &path.key("additionalProperties"));
        }
        if let Some(items) = &node.items {
            let lacks_old_state = around.lacks_old_state || node.list_type != ListType::Map;
            self.visit(&schema["items"], items, Surroundings { lacks_old_state, ..below }, &path.key("items"));
        }

        // A fault in the schema would only repeat itself in the rules and the default.
        if !self.findings[faults_before..].iter().any(Finding::is_refusal) {
            self.findings.extend(rules::check(schema, node, around.lacks_old_state, path));
            self.check_default(node, around, path);
        }
    }

    fn check_keywords(&mut self, schema: &Value, around: Surroundings, path: &Path<'_>) {
        for mut finding in
            Checker::run(Dialect::BuiltIn, &SERVER_TYPES, SERVER_TYPES.named("JSONSchemaProps"), schema, path)
        {
            if finding.code == codes::UNKNOWN_FIELD && around.ignores_unknown_keywords {
                finding.code = codes::DOUBTFUL_CRD;
            }
            self.findings.push(finding);
        }
        for keyword in UNSUPPORTED.into_iter().filter(|keyword| is_set(schema, keyword)) {
            let help = match keyword {
                "$ref" => "write the schema in place",
                "uniqueItems" => "use `x-kubernetes-list-type: set`",
                _ => "remove it",
            };
            self.refuse(&path.key(keyword), format!("a CRD cannot use `{keyword}`"), help);
        }
        if let Some(reason) = schema["pattern"].as_str().and_then(pattern::syntax_error) {
            let help = "use the syntax of Go's regular expressions, which has no lookaround and no backreferences";
            self.refuse(&path.key("pattern"), format!("the pattern is not valid: {reason}"), help);
        }
    }

    fn check_type(&mut self, schema: &Value, node: &Node, path: &Path<'_>) {
        let is_int_or_string = node.value_type == Some(ValueType::IntOrString);
        if !is_set(schema, "type") && !is_int_or_string && !node.preserves_unknown_fields && !is_set(schema, "$ref") {
            let help = "add a `type`, or `x-kubernetes-preserve-unknown-fields: true` to allow any value";
            self.refuse(&path.key("type"), "the schema is not structural: this field has no `type`", help);
        }
        if schema["type"] == "array" && schema["items"].is_null() {
            self.refuse(&path.key("items"), "the schema is not structural: this array has no `items`", "add `items`");
        }
        if is_int_or_string && node.preserves_unknown_fields {
            let message = "an integer or string cannot preserve unknown fields";
            self.refuse(&path.key("x-kubernetes-preserve-unknown-fields"), message, "remove it");
        }
        if !node.properties.is_empty() && matches!(node.additional, Additional::Forbidden | Additional::Values(_)) {
            let message = "a schema cannot have both `properties` and `additionalProperties`";
            self.refuse(
                &path.key("additionalProperties"),
                message,
                "remove `additionalProperties`; unknown fields are refused anyway",
            );
        }
        let needs = [
            ("x-kubernetes-list-type", "array"),
            ("x-kubernetes-map-type", "object"),
            ("x-kubernetes-embedded-resource", "object"),
        ];
        for (keyword, needed) in
            needs.into_iter().filter(|(keyword, needed)| is_set(schema, keyword) && schema["type"] != *needed)
        {
            self.refuse(
                &path.key("type"),
                format!("`{keyword}` needs `type: {needed}`"),
                format!("change the type, or remove `{keyword}`"),
            );
        }
    }

    fn check_resource(&mut self, schema: &Value, node: &Node, path: &Path<'_>) {
        for (name, needed) in [("apiVersion", "string"), ("kind", "string"), ("metadata", "object")] {
            if node.is_resource && node.properties.contains_key(name) && schema["properties"][name]["type"] != needed {
                let message = format!("`{name}` of a resource must be of type {needed}");
                self.refuse(&path.key("properties").key(name).key("type"), message, format!("use `type: {needed}`"));
            }
        }
        let is_shapeless = node.properties.is_empty() && !node.preserves_unknown_fields;
        if is_set(schema, "x-kubernetes-embedded-resource") && (is_shapeless || is_set(schema, "additionalProperties"))
        {
            let help =
                "use `properties` or `x-kubernetes-preserve-unknown-fields: true`, and no `additionalProperties`";
            self.refuse(path, "an embedded resource must say which fields it has", help);
        }
    }

    fn check_list(&mut self, schema: &Value, node: &Node, path: &Path<'_>) {
        let keys_path = path.key("x-kubernetes-list-map-keys");
        if (node.list_type == ListType::Map) == node.list_keys.is_empty() {
            let message = "`x-kubernetes-list-type: map` and `x-kubernetes-list-map-keys` need each other";
            return self.refuse(&keys_path, message, "set both or neither");
        }
        let Some(items) = node.items.as_deref().filter(|_| node.list_type != ListType::Atomic) else { return };
        if items.is_nullable {
            self.refuse(
                &path.key("items").key("nullable"),
                "the items of a set or map list cannot be null",
                "remove `nullable`",
            );
        }
        let is_granular = match items.value_type {
            Some(ValueType::Object) => schema["items"]["x-kubernetes-map-type"] != "atomic",
            _ => items.list_type != ListType::Atomic,
        };
        if node.list_type == ListType::Set && is_granular {
            let help = "set `x-kubernetes-map-type: atomic` on the items, or use a list of type `map`";
            self.refuse(&path.key("items"), "the items of a set must be atomic", help);
        }
        for (index, key) in node.list_keys.iter().enumerate() {
            let fault = match items.properties.get(key) {
                None => "is no property of the items",
                Some(_) if node.list_keys[..index].contains(key) => "is listed twice",
                Some(property) if matches!(property.value_type, Some(ValueType::Array | ValueType::Object)) => {
                    "is no scalar"
                }
                Some(property) if property.is_nullable => "is nullable",
                Some(property) if property.default.is_none() && !items.required.contains(key) => "may be missing",
                Some(_) => continue,
            };
            let help = "use a scalar property of the items that is required or has a default";
            self.refuse(&keys_path.index(index), format!("the key `{key}` {fault}"), help);
        }
    }

    /// The server accepts such a CRD, and then refuses every object that has the enclosing field.
    fn check_required(&mut self, node: &Node, path: &Path<'_>) {
        if node.preserves_unknown_fields
            || !matches!(node.additional, Additional::Unset)
            || node.value_type != Some(ValueType::Object)
        {
            return;
        }
        let is_undeclared = |name: &str| !node.properties.contains_key(name) && !node.is_resource_field(name);
        for (index, name) in node.required.iter().enumerate().filter(|(_, name)| is_undeclared(name)) {
            let message = format!("`{name}` is required but is no property, so no value here can be valid");
            let help = match closest(name, node.property_names()) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("add `{name}` to `properties`, or remove it from `required`"),
            };
            self.findings.push(Finding::new(codes::DOUBTFUL_CRD, &path.key("required").index(index), message, help));
        }
    }

    fn check_default(&mut self, node: &Node, around: Surroundings, path: &Path<'_>) {
        let Some(default) = node.default.as_ref().filter(|_| !around.is_in_resource_field) else { return };
        for fault in object::check_default(node, default) {
            let place = if fault.path.is_empty() { String::new() } else { format!(" at {}", path::spell(&fault.path)) };
            let message = format!("the default breaks its own schema{place}: {}", fault.message);
            let mut finding = Finding::invalid(&path.key("default"), message, fault.help);
            finding.path.extend(fault.path);
            self.findings.push(finding);
        }
    }

    /// `outer` is the node that the branches restrict. The `anyOf` of an integer or string is the one place where a
    /// branch may have a type.
    fn check_branches(
        &mut self,
        schema: &Value,
        outer: &Node,
        around: Surroundings,
        skips_any_of: bool,
        path: &Path<'_>,
    ) {
        for keyword in ["allOf", "anyOf", "oneOf"].into_iter().filter(|keyword| !(skips_any_of && *keyword == "anyOf"))
        {
            for (index, branch) in json::items(&schema[keyword]).iter().enumerate() {
                let skips_any_of = keyword == "allOf" && index == 0 && is_integer_or_string(&branch["anyOf"]);
                self.check_branch(branch, outer, around, skips_any_of, &path.key(keyword).index(index));
            }
        }
        if schema["not"].is_object() {
            self.check_branch(&schema["not"], outer, around, false, &path.key("not"));
        }
    }

    fn check_branch(
        &mut self,
        branch: &Value,
        outer: &Node,
        around: Surroundings,
        skips_any_of: bool,
        path: &Path<'_>,
    ) {
        self.check_keywords(branch, around, path);
        for keyword in NOT_IN_BRANCHES.split(' ').filter(|keyword| is_set(branch, keyword)) {
            let message =
                format!("the schema is not structural: `{keyword}` stands within `allOf`, `anyOf`, `oneOf` or `not`");
            self.refuse(&path.key(keyword), message, format!("move `{keyword}` outside"));
        }
        self.check_branches(branch, outer, around, skips_any_of, path);

        let undeclared = Node::default();
        let properties = path.key("properties");
        for (name, child) in json::entries(&branch["properties"]) {
            // The server compares a branch with the schema around it only for the combinators of the root.
            if name == "metadata" || (around.is_root && !outer.properties.contains_key(name)) {
                let message =
                    format!("the schema is not structural: `{name}` cannot be introduced within a combinator");
                self.refuse(
                    &properties.key(name),
                    message,
                    "declare the property outside too; `metadata` cannot be restricted here",
                );
            }
            self.check_branch(
                child,
                outer.properties.get(name).unwrap_or(&undeclared),
                around,
                false,
                &properties.key(name),
            );
        }
        if branch["items"].is_object() {
            let below = Surroundings { ignores_unknown_keywords: true, ..around };
            self.check_branch(
                &branch["items"],
                outer.items.as_deref().unwrap_or(&undeclared),
                below,
                false,
                &path.key("items"),
            );
        }
    }
}

/// Whether Go would see the keyword. For most keywords, an empty value is the same as none.
fn is_set(schema: &Value, keyword: &str) -> bool {
    match &schema[keyword] {
        Value::Null => false,
        _ if matches!(keyword, "additionalItems" | "additionalProperties" | "default" | "not") => true,
        Value::Bool(flag) => *flag,
        Value::Number(_) => true,
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(fields) => !fields.is_empty(),
    }
}

fn is_integer_or_string(any_of: &Value) -> bool {
    any_of.is_array() && *any_of == serde_json::json!([{ "type": "integer" }, { "type": "string" }])
}

fn has_any_default(node: &Node) -> bool {
    node.default.is_some() || node.properties.values().any(has_any_default)
}

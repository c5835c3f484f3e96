//! From a document's nodes to a [`Schema`], the part of a schema that SDKs are made from.

mod combinators;
mod path;

use crdsmith_diagnostic::{Code, Diagnostic, codes};
use path::Path;

use crate::fields::{Checked, Fields};
use crate::openapi::References;
use crate::schema::{Fact, JsonType, Keyword, Property, Schema, Undeclared};
use crate::yaml::hints::BOOLEAN_KEY_HELP;
use crate::yaml::{Entry, Node};

/// The other keywords that an API server knows. None of them changes an SDK.
const IGNORED_KEYWORDS: &str =
    "$schema additionalItems definitions dependencies example externalDocs id patternProperties title uniqueItems";
/// The most warnings about one root schema.
const MAX_WARNINGS: usize = 20;

/// Projects a root schema. A fault that repeats within the schema gets a single warning.
pub(crate) fn project(
    fields: Fields<'_>,
    entry: &Entry<'_>,
    references: Option<&References<'_>>,
) -> Checked<(Schema, Vec<Diagnostic>)> {
    let mut projector = Projector { fields, references, warnings: Vec::new() };
    let schema = projector.child(entry, &Path::Root)?;
    Ok((schema, projector.warnings))
}

struct Projector<'t> {
    fields: Fields<'t>,
    /// Only an OpenAPI document has references.
    references: Option<&'t References<'t>>,
    warnings: Vec<Diagnostic>,
}

impl Projector<'_> {
    fn child(&mut self, entry: &Entry<'_>, path: &Path<'_>) -> Checked<Schema> {
        self.schema(entry, &entry.value, path).map_err(|mut error| {
            error.property = error.property.take().or_else(|| path.for_diagnostic());
            error
        })
    }

    /// `node` is the value of `parent` or an item of that value. An error about the node points at `parent`.
    fn schema(&mut self, parent: &Entry<'_>, node: &Node<'_>, path: &Path<'_>) -> Checked<Schema> {
        let fields = self.fields;
        let mut schema = self.referenced(node, path);
        let (mut facts, mut required, mut combinators) = (Vec::new(), &[][..], Vec::new());
        for entry in fields.mapping_in(parent, node)?.iter().filter(|entry| !matches!(entry.value, Node::Null)) {
            match &*entry.key {
                "type" => schema.json_type = self.json_type(entry, path)?,
                "description" => schema.description = fields.prose(entry)?,
                "properties" => schema.properties = self.properties(entry, path)?,
                "required" => required = fields.list(entry)?,
                // A list of schemas types each position differently, which no SDK can say.
                "items" if matches!(entry.value, Node::List(_)) => {}
                "items" => schema.items = Some(Box::new(self.child(entry, &Path::Item(path))?)),
                "additionalProperties" => {
                    schema.undeclared = match entry.value {
                        Node::Bool(false) => Undeclared::Absent,
                        Node::Bool(true) => Undeclared::Values(Box::default()),
                        _ => Undeclared::Values(Box::new(self.child(entry, &Path::Value(path))?)),
                    }
                }
                "nullable" => schema.nullable = fields.flag(entry)?,
                "x-kubernetes-preserve-unknown-fields" => schema.preserves_unknown = fields.flag(entry)?,
                "x-kubernetes-int-or-string" => schema.int_or_string = fields.flag(entry)?,
                "x-kubernetes-embedded-resource" => schema.embedded = fields.flag(entry)?,
                "x-kubernetes-validations" => schema.rule_messages = rule_messages(&entry.value),
                "not" => {}
                "allOf" | "anyOf" | "oneOf" => combinators.push(entry),
                "$ref" if self.references.is_some() => {}
                "$ref" => {
                    let message = "`$ref` is not followed in a CRD".into();
                    self.warn(codes::UNRESOLVED_REFERENCE, message, "write the schema in place", entry, path);
                }
                key => match Keyword::named(key) {
                    Some(keyword) => facts.push(Fact { keyword, json: fields.json(keyword, entry)? }),
                    None if self.references.is_some() => {}
                    None if key.starts_with("x-") || IGNORED_KEYWORDS.split(' ').any(|known| known == key) => {}
                    None => {
                        let help = "check its spelling; if it is a property, it belongs under `properties`";
                        let message = format!("`{key}` is no keyword of a schema, and is ignored");
                        self.warn(codes::IGNORED_KEYWORD, message, help, entry, path);
                    }
                },
            }
        }
        if self.references.is_some() {
            remove_go_artifacts(&mut schema, &mut facts);
        }
        facts.sort_by_key(|fact| fact.keyword);
        schema.facts = facts.into();
        for entry in combinators {
            let branches = fields.list(entry)?.iter().map(|branch| self.schema(entry, branch, path));
            combinators::fold(&mut schema, branches.collect::<Checked<_>>()?, entry.key == "allOf");
        }
        for name in required.iter().filter_map(Node::as_text) {
            match schema.properties.binary_search_by(|property| (*property.name).cmp(name)) {
                Ok(index) => schema.properties[index].required = true,
                Err(_) => schema.checks_mut().required.push(name.into()),
            }
        }
        Ok(schema)
    }

    /// What the node's `$ref` stands for. OpenAPI 3 allows nothing beside one, so a server wraps it in `allOf`.
    fn referenced(&mut self, node: &Node<'_>, path: &Path<'_>) -> Schema {
        let Some(references) = self.references else { return Schema::default() };
        let wrapped = || match &node.entry("allOf")?.value {
            Node::List(branches) if branches.len() == 1 => branches[0].entry("$ref"),
            _ => None,
        };
        let Some(entry) = node.entry("$ref").or_else(wrapped) else { return Schema::default() };
        references.resolve(&entry.value, path.lists()).unwrap_or_else(|| {
            let help = "save the whole document, as `kubectl get --raw /openapi/v2` gives it";
            let message = format!("{} leads to no type, so any value is taken", entry.value);
            self.warn(codes::UNRESOLVED_REFERENCE, message, help, entry, path);
            Schema::default()
        })
    }

    fn properties(&mut self, entry: &Entry<'_>, path: &Path<'_>) -> Checked<Box<[Property]>> {
        let entries = self.fields.mapping(entry)?;
        let mut properties = Vec::with_capacity(entries.len());
        for entry in entries {
            let path = Path::Key(path, &entry.key);
            if self.fields.is_boolean_key(entry) {
                let message = format!("Kubernetes names this property `{}`", entry.key);
                self.warn(codes::BOOLEAN_KEY, message, BOOLEAN_KEY_HELP, entry, &path);
            }
            let schema = self.child(entry, &path)?;
            properties.push(Property { name: (*entry.key).into(), required: false, schema });
        }
        Ok(properties.into())
    }

    fn json_type(&mut self, entry: &Entry<'_>, path: &Path<'_>) -> Checked<Option<JsonType>> {
        Ok(match self.fields.text(entry)? {
            "array" => Some(JsonType::Array),
            "boolean" => Some(JsonType::Boolean),
            "integer" => Some(JsonType::Integer),
            "number" => Some(JsonType::Number),
            "object" => Some(JsonType::Object),
            "string" => Some(JsonType::String),
            "" => None,
            unknown => {
                let help = "use array, boolean, integer, number, object or string";
                let message = format!("the type `{unknown}` is unknown, and is ignored");
                self.warn(codes::IGNORED_KEYWORD, message, help, entry, path);
                None
            }
        })
    }

    fn warn(&mut self, code: Code, message: String, help: &str, entry: &Entry<'_>, path: &Path<'_>) {
        if self.warnings.len() < MAX_WARNINGS && self.warnings.iter().all(|earlier| earlier.message != message) {
            let warning = Diagnostic::warning(code, message, help);
            self.warnings.push(warning.at(self.fields.locate(entry)).at_property(path.for_diagnostic()));
        }
    }
}

/// Several rules often share a message, which is then kept once.
fn rule_messages(validations: &Node<'_>) -> Box<[Box<str>]> {
    let messages = validations.items().iter().filter_map(|validation| validation.text_at("message")).map(str::trim);
    let mut seen = std::collections::HashSet::new();
    messages.filter(|message| !message.is_empty() && seen.insert(*message)).map(Box::from).collect()
}

/// Undoes what an API server's Go types leave in its document, and keeps the facts that a `$ref` brought.
fn remove_go_artifacts(schema: &mut Schema, facts: &mut Vec<Fact>) {
    let inherited = std::mem::take(&mut schema.facts).into_iter();
    let inherited: Vec<_> = inherited.filter(|fact| facts.iter().all(|own| own.keyword != fact.keyword)).collect();
    facts.extend(inherited);
    facts.retain(|Fact { keyword, json }| match (keyword, &**json) {
        // A field that is no pointer has its zero value as a default, even if it is required.
        (Keyword::Default, "\"\"" | "{}" | "0" | "false") => false,
        (Keyword::Format, "\"int-or-string\"") => {
            (schema.json_type, schema.int_or_string) = (None, true);
            false
        }
        _ => true,
    });
}

//! From a document's nodes to a [`Schema`].

mod combinators;
mod typed;

use std::fmt;

pub(crate) use typed::{Checked, Typed};

use crate::hints::BOOLEAN_KEY;
use crate::node::{Entry, Node};
use crate::openapi::References;
use crate::problem::{Problem, Severity};
use crate::schema::{Fact, JsonType, Keyword, Property, Schema, Undeclared};

/// The other keywords that an API server knows. None of them changes an SDK.
const PASSED_OVER: &str =
    "$schema additionalItems definitions dependencies example externalDocs id patternProperties title uniqueItems";

/// Lowers a root schema. A fault that repeats within it is warned of once.
pub(crate) fn root(
    typed: Typed<'_>,
    entry: &Entry<'_>,
    references: Option<&References<'_>>,
) -> Checked<(Schema, Vec<Problem>)> {
    let mut lowering = Lowering { typed, references, warnings: Vec::new() };
    let schema = lowering.child(entry, &Path::Root)?;
    Ok((schema, lowering.warnings))
}

struct Lowering<'t> {
    typed: Typed<'t>,
    /// A CRD has none.
    references: Option<&'t References<'t>>,
    warnings: Vec<Problem>,
}

impl Lowering<'_> {
    fn child(&mut self, entry: &Entry<'_>, path: &Path<'_>) -> Checked<Schema> {
        self.schema(entry, &entry.value, path).map_err(|mut problem| {
            problem.property = problem.property.take().or_else(|| path.spelled());
            problem
        })
    }

    /// `holder` is the entry that `node` is in, and lends it a position.
    fn schema(&mut self, holder: &Entry<'_>, node: &Node<'_>, path: &Path<'_>) -> Checked<Schema> {
        let typed = self.typed;
        let mut schema = self.referenced(node, path);
        let (mut facts, mut required, mut combinators) = (Vec::new(), &[][..], Vec::new());
        for entry in typed.mapping_in(holder, node)?.iter().filter(|entry| !matches!(entry.value, Node::Null)) {
            match &*entry.key {
                "type" => schema.json_type = self.json_type(entry, path)?,
                "description" => schema.description = typed.prose(entry)?,
                "properties" => schema.properties = self.properties(entry, path)?,
                "required" => required = typed.list(entry)?,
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
                "nullable" => schema.nullable = typed.flag(entry)?,
                "x-kubernetes-preserve-unknown-fields" => schema.preserves_unknown = typed.flag(entry)?,
                "x-kubernetes-int-or-string" => schema.int_or_string = typed.flag(entry)?,
                "x-kubernetes-embedded-resource" => schema.embedded = typed.flag(entry)?,
                "x-kubernetes-validations" => schema.checks_mut().rules.extend(rules(&entry.value)),
                "not" => schema.checks_mut().rules.push(format!("not: {}", entry.value)),
                "allOf" | "anyOf" | "oneOf" => combinators.push(entry),
                "$ref" if self.references.is_some() => {}
                "$ref" => self.warn("`$ref` is not followed in a CRD".into(), "write the schema in place", entry, path),
                key => match Keyword::named(key) {
                    Some(keyword) => facts.push(Fact { keyword, json: typed.json(keyword, entry)? }),
                    None if self.references.is_some() => {}
                    None if key.starts_with("x-") || PASSED_OVER.split(' ').any(|known| known == key) => {}
                    None => {
                        let help = "check its spelling; if it is a property, it belongs under `properties`";
                        self.warn(format!("`{key}` is no keyword of a schema, and is ignored"), help, entry, path);
                    }
                },
            }
        }
        for entry in combinators {
            if entry.key != "allOf" && !schema.int_or_string && self.references.is_none() {
                schema.checks_mut().rules.push(format!("{}: {}", entry.key, entry.value));
            }
            let branches = typed.list(entry)?.iter().map(|branch| self.schema(entry, branch, path));
            combinators::fold(&mut schema, branches.collect::<Checked<_>>()?, entry.key == "allOf");
        }
        for name in required.iter().filter_map(Node::as_text) {
            match schema.properties.binary_search_by(|property| (*property.name).cmp(name)) {
                Ok(index) => schema.properties[index].required = true,
                Err(_) => schema.checks_mut().required.push(name.into()),
            }
        }
        if self.references.is_some() {
            as_meant_by_a_server(&mut schema, &mut facts);
        }
        facts.sort_by_key(|fact| fact.keyword);
        schema.facts = facts.into();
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
            self.warn(format!("{} leads to no type, so any value is taken", entry.value), help, entry, path);
            Schema::default()
        })
    }

    fn properties(&mut self, entry: &Entry<'_>, path: &Path<'_>) -> Checked<Box<[Property]>> {
        let entries = self.typed.mapping(entry)?;
        let mut properties = Vec::with_capacity(entries.len());
        for entry in entries {
            let path = Path::Key(path, &entry.key);
            if self.typed.was_boolean(entry) {
                self.warn(format!("Kubernetes names this property `{}`", entry.key), BOOLEAN_KEY, entry, &path);
            }
            let schema = self.child(entry, &path)?;
            properties.push(Property { name: (*entry.key).into(), required: false, schema });
        }
        Ok(properties.into())
    }

    fn json_type(&mut self, entry: &Entry<'_>, path: &Path<'_>) -> Checked<Option<JsonType>> {
        Ok(match self.typed.text(entry)? {
            "array" => Some(JsonType::Array),
            "boolean" => Some(JsonType::Boolean),
            "integer" => Some(JsonType::Integer),
            "number" => Some(JsonType::Number),
            "object" => Some(JsonType::Object),
            "string" => Some(JsonType::String),
            "" => None,
            unknown => {
                let help = "use array, boolean, integer, number, object or string";
                self.warn(format!("the type `{unknown}` is unknown, and is ignored"), help, entry, path);
                None
            }
        })
    }

    fn warn(&mut self, message: String, help: &str, entry: &Entry<'_>, path: &Path<'_>) {
        const MOST: usize = 20;
        if self.warnings.len() < MOST && self.warnings.iter().all(|earlier| earlier.message != message) {
            let problem = *self.typed.error(message, help, entry);
            self.warnings.push(Problem { severity: Severity::Warning, property: path.spelled(), ..problem });
        }
    }
}

fn rules(validations: &Node<'_>) -> impl Iterator<Item = String> {
    let all = if let Node::List(all) = validations { &all[..] } else { &[] };
    all.iter().filter_map(|it| it.text_at("rule")).map(|rule| rule.trim().into())
}

/// Undoes what an API server's Go types leave in its document, and keeps the facts that a `$ref` brought.
fn as_meant_by_a_server(schema: &mut Schema, facts: &mut Vec<Fact>) {
    let brought = std::mem::take(&mut schema.facts).into_iter();
    let brought: Vec<_> = brought.filter(|fact| facts.iter().all(|own| own.keyword != fact.keyword)).collect();
    facts.extend(brought);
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

/// The way to a property, spelled out only when there is something to report.
enum Path<'p> {
    Root,
    Key(&'p Path<'p>, &'p str),
    Item(&'p Path<'p>),
    Value(&'p Path<'p>),
}

impl Path<'_> {
    /// How many lists lie between the nearest property and here, if nothing else does.
    fn lists(&self) -> Option<usize> {
        match self {
            Self::Key(..) => Some(0),
            Self::Item(parent) => Some(parent.lists()? + 1),
            Self::Root | Self::Value(_) => None,
        }
    }

    fn spelled(&self) -> Option<String> {
        (!matches!(self, Self::Root)).then(|| self.to_string())
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Root => Ok(()),
            Self::Key(Self::Root, key) => f.write_str(key),
            Self::Key(parent, key) => write!(f, "{parent}.{key}"),
            Self::Item(parent) => write!(f, "{parent}[]"),
            Self::Value(parent) => write!(f, "{parent}.*"),
        }
    }
}

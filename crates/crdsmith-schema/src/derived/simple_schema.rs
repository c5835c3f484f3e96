//! kro's Simple Schema, in which a field is written as `replicas: integer | default=3 minimum=1`.

use crdsmith_diagnostic::{Diagnostic, codes};
use serde_json::Value;

use crate::fields::{Checked, Fields};
use crate::yaml::{Entry, Node};

/// Custom types are written out at each use, so a few of them could expand without bound. Each type and each use of
/// a type costs this much beside the bytes of its text.
const COST_OF_A_TYPE: usize = 100;
const BUDGET: usize = 4 << 20;
/// A custom type that refers to itself ends here.
const MAX_DEPTH: usize = 48;

/// The OpenAPI schema for `spec` of a ResourceGraphDefinition's `schema`, which may use the custom types in `types`.
pub(super) fn to_openapi<'a>(
    schema: &Node<'a>,
    fields: Fields<'_>,
    warnings: &mut Vec<Diagnostic>,
) -> Checked<Node<'a>> {
    let declared = schema.entry("spec").map_or(Ok(&[][..]), |spec| fields.mapping(spec))?;
    Converter { custom_types: schema.get("types"), fields, warnings, budget: BUDGET }.object(declared, 0)
}

struct Converter<'c, 'a> {
    custom_types: &'c Node<'a>,
    fields: Fields<'c>,
    warnings: &'c mut Vec<Diagnostic>,
    budget: usize,
}

struct Field<'a> {
    schema: Node<'a>,
    is_required: bool,
}

impl<'a> Converter<'_, 'a> {
    fn object(&mut self, declared: &[Entry<'a>], depth: usize) -> Checked<Node<'a>> {
        let (mut properties, mut required) = (Vec::new(), Vec::new());
        for entry in declared {
            let field = self.field(entry, depth + 1)?;
            if field.is_required {
                required.push(Node::Text(entry.key.clone()));
            }
            properties.push(Entry { key: entry.key.clone(), value: field.schema, ..*entry });
        }
        let mut schema = of_type("object");
        // The object is filled in when it is absent, so that the defaults of its fields apply.
        if required.is_empty() && properties.iter().any(|property| property.value.entry("default").is_some()) {
            schema.set(&["default"], Node::Map(Box::default()));
        }
        schema.set(&["required"], Node::List(required.into()));
        schema.at(&["properties"]).extend(properties);
        Ok(schema)
    }

    fn field(&mut self, entry: &Entry<'a>, depth: usize) -> Checked<Field<'a>> {
        self.charge(entry, entry.key.len() + entry.value.as_text().map_or(0, str::len), depth)?;
        if let Node::Map(declared) = &entry.value {
            return Ok(Field { schema: self.object(declared, depth)?, is_required: false });
        }
        let text = self.fields.text(entry)?;
        let (type_name, markers) = text.split_once('|').unwrap_or((text, ""));
        let mut field = self.named_type(type_name.trim(), entry, depth)?;
        for marker in split_markers(markers) {
            let Some((name, value)) = marker.split_once('=') else {
                let help = "write each marker as `name=value`, with quotes around a value that has spaces";
                return Err(self.fields.invalid(format!("the marker `{marker}` has no value"), help, entry));
            };
            self.apply_marker(&mut field, name, &unquote(value), entry)?;
        }
        Ok(field)
    }

    fn named_type(&mut self, name: &str, entry: &Entry<'a>, depth: usize) -> Checked<Field<'a>> {
        self.charge(entry, 0, depth)?;
        let mut collection = |json_type: &'static str, keyword: &'static str, element: &str| -> Checked<Node<'a>> {
            let mut schema = of_type(json_type);
            schema.set(&[keyword], self.named_type(element.trim(), entry, depth + 1)?.schema);
            Ok(schema)
        };
        let schema = match (name, name.strip_prefix("[]"), name.strip_prefix("map[string]")) {
            ("string", ..) => of_type("string"),
            ("integer", ..) => of_type("integer"),
            ("boolean", ..) => of_type("boolean"),
            ("float", ..) => of_type("number"),
            ("object", ..) => {
                let mut schema = of_type("object");
                schema.set(&["x-kubernetes-preserve-unknown-fields"], Node::Bool(true));
                schema
            }
            (_, Some(item), _) => collection("array", "items", item)?,
            (_, _, Some(value)) => collection("object", "additionalProperties", value)?,
            _ => {
                let help = "use string, integer, float, boolean, object, []T, map[string]T or a name from `types`";
                let unknown = || self.fields.invalid(format!("the type `{name}` is unknown"), help, entry);
                let custom_type = self.custom_types.entry(name).ok_or_else(unknown)?;
                return self.field(custom_type, depth + 1);
            }
        };
        Ok(Field { schema, is_required: false })
    }

    fn apply_marker(&mut self, field: &mut Field<'a>, name: &str, value: &str, entry: &Entry<'_>) -> Checked<()> {
        let fields = self.fields;
        let invalid = || fields.invalid(format!("`{value}` is not a valid `{name}`"), "correct the marker", entry);
        let text = |text: &str| Node::Text(text.to_owned().into());
        let json = |json: &str| serde_json::from_str::<Value>(json).map(Node::from).map_err(|_| invalid());
        let flag = || match value {
            "true" | "True" | "TRUE" | "t" | "T" | "1" => Ok(true),
            "false" | "False" | "FALSE" | "f" | "F" | "0" => Ok(false),
            _ => Err(invalid()),
        };
        let schema = &mut field.schema;
        let is_string = schema.text_at("type") == Some("string");
        let literal = |written: &str| if is_string { Ok(text(written)) } else { json(written) };
        match name {
            "required" => field.is_required |= flag()?,
            "default" => schema.set(&["default"], literal(value)?),
            "enum" => {
                let members = value.split(',').map(|member| literal(member.trim()));
                schema.set(&["enum"], Node::List(members.collect::<Checked<_>>()?));
            }
            "description" | "pattern" => schema.set(&[name], text(value)),
            "minimum" | "maximum" | "minLength" | "maxLength" | "minItems" | "maxItems" => {
                schema.set(&[name], json(value)?)
            }
            "listType" => schema.set(&["x-kubernetes-list-type"], text(value)),
            "listMapKey" => schema.at(&["x-kubernetes-list-map-keys"]).push(text(value)),
            "uniqueItems" | "immutable" if !flag()? => {}
            "uniqueItems" => schema.set(&["x-kubernetes-list-type"], "set".into()),
            "immutable" => add_rule(schema, "self == oldSelf".into(), "field is immutable"),
            "validation" => add_rule(schema, text(value), "validation failed"),
            // A newer kro may know the marker.
            _ => {
                let message = format!("the marker `{name}` is unknown, and is ignored");
                if self.warnings.len() < 20 && self.warnings.iter().all(|earlier| earlier.message != message) {
                    let warning = Diagnostic::warning(codes::IGNORED_KEYWORD, message, "check its spelling");
                    self.warnings.push(warning.at(fields.locate(entry)));
                }
            }
        }
        Ok(())
    }

    fn charge(&mut self, entry: &Entry<'_>, bytes: usize, depth: usize) -> Checked<()> {
        let left = self.budget.checked_sub(COST_OF_A_TYPE + bytes).filter(|_| depth <= MAX_DEPTH);
        self.budget = left.ok_or_else(|| {
            let message = "the custom types refer to themselves, or expand to too many fields";
            let error = Diagnostic::error(codes::DOCUMENT_PAST_LIMIT, message, "use `object` for the innermost type");
            Box::new(error.at(self.fields.locate(entry)))
        })?;
        Ok(())
    }
}

fn of_type(json_type: &'static str) -> Node<'static> {
    let mut schema = Node::Null;
    schema.set(&["type"], json_type.into());
    schema
}

fn add_rule<'a>(schema: &mut Node<'a>, rule: Node<'a>, message: &'static str) {
    let mut validation = Node::Null;
    validation.set(&["rule"], rule);
    validation.set(&["message"], message.into());
    schema.at(&["x-kubernetes-validations"]).push(validation);
}

/// Splits at white space outside quotes and brackets.
fn split_markers(markers: &str) -> impl Iterator<Item = &str> {
    let (mut is_quoted, mut is_escaped, mut open_brackets) = (false, false, 0usize);
    let is_boundary = move |c: char| {
        match c {
            _ if is_escaped => is_escaped = false,
            '\\' if is_quoted => is_escaped = true,
            '"' => is_quoted = !is_quoted,
            '[' | '{' if !is_quoted => open_brackets += 1,
            ']' | '}' if !is_quoted => open_brackets = open_brackets.saturating_sub(1),
            _ => {}
        }
        c.is_whitespace() && !is_quoted && open_brackets == 0
    };
    markers.split(is_boundary).filter(|marker| !marker.is_empty())
}

/// Within quotes, `\"` and `\\` are escapes. Any other backslash stays, as patterns need.
fn unquote(value: &str) -> String {
    let Some(quoted) = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else { return value.to_owned() };
    let parts: Vec<_> = quoted.split(r"\\").map(|part| part.replace(r#"\""#, "\"")).collect();
    parts.join(r"\")
}

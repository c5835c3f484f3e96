//! Checks a config against the JSON Schema that editors use, so that the two cannot disagree.

use std::ops::Range;

use serde_json::{Map, Value};
use toml_edit::{Item, TableLike};

use super::Config;

pub(super) struct Fault {
    pub span: Option<Range<usize>>,
    pub message: String,
    pub help: String,
}

/// The document as JSON, if it follows the schema.
pub(super) fn checked(document: &Item) -> Result<Value, Fault> {
    let schema: Value = serde_json::from_str(Config::SCHEMA).unwrap_or_default();
    Walk { definitions: &schema["definitions"] }.item(document, &schema, "", None)
}

/// What to say to someone who typed `word` for one of `known`.
pub(super) fn advice<'a>(word: &str, known: impl Iterator<Item = &'a String>) -> String {
    let plain = |text: &str| text.to_lowercase().replace(['-', '_'], "");
    let meant = match &*plain(word) {
        "typescript" | "javascript" | "ts" => "nodejs".into(),
        "csharp" => "dotnet".into(),
        "patch" | "list" | "share" => format!("no{}", plain(word)),
        other => other.to_owned(),
    };
    let known: Vec<_> = known.map(String::as_str).collect();
    let likeness = |name: &str| strsim::jaro_winkler(&meant, &plain(name));
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(name) if likeness(name) > 0.8 => format!("did you mean `{name}`?"),
        Some(_) => format!("choose from `{}`", known.join("`, `")),
        None => "there are none".into(),
    }
}

struct Walk<'a> {
    definitions: &'a Value,
}

impl Walk<'_> {
    /// `span` is that of the item's key.
    fn item(&self, item: &Item, schema: &Value, key: &str, span: Option<Range<usize>>) -> Result<Value, Fault> {
        let named = schema["$ref"].as_str().and_then(|it| it.strip_prefix("#/definitions/"));
        let schema = named.map_or(schema, |name| &self.definitions[name]);
        let fault = |message, help| Err(Fault { span: span.clone(), message, help });
        let sort = match item.type_name() {
            "table" | "inline table" => "object",
            "array of tables" => "array",
            other => other,
        };
        let sorts = strings(&schema["type"]);
        if !sorts.contains(&sort) {
            let help = sorts.iter().map(|&sort| match sort {
                "object" => "a table",
                "array" => "a list in brackets",
                "boolean" => "true or false",
                _ => "text in quotes",
            });
            let help = format!("write {}", help.collect::<Vec<_>>().join(", or "));
            return fault(format!("`{key}` has a value of the wrong type: {}", item.type_name()), help);
        }
        if let Some(table) = item.as_table_like() {
            return match strings(&schema["required"]).into_iter().find(|&name| !table.contains_key(name)) {
                Some(name) => fault(format!("a table in `{key}` has no `{name}`"), "add it".into()),
                None => self.table(table, schema),
            };
        }
        let elements: Vec<_> = match item {
            Item::ArrayOfTables(tables) => tables.iter().cloned().map(Item::Table).collect(),
            Item::Value(toml_edit::Value::Array(values)) => values.iter().cloned().map(Item::Value).collect(),
            _ => {
                let value = item.as_str().map_or_else(|| item.as_bool().into(), Value::from);
                return match schema["enum"].as_array().filter(|allowed| !allowed.contains(&value)) {
                    Some(_) => {
                        let help = format!("choose from `{}`", strings(&schema["enum"]).join("`, `"));
                        fault(format!("{value} is not a value of `{key}`"), help)
                    }
                    None => Ok(value),
                };
            }
        };
        elements.iter().map(|it| self.item(it, &schema["items"], key, it.span().or(span.clone()))).collect()
    }

    fn table(&self, table: &dyn TableLike, schema: &Value) -> Result<Value, Fault> {
        let mut object = Map::new();
        for (key, item) in table.iter() {
            let span = table.key(key).and_then(toml_edit::Key::span);
            let own = schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]);
            if !own.is_object() {
                let help = advice(key, schema["properties"].as_object().into_iter().flat_map(Map::keys));
                return Err(Fault { span, message: format!("unknown key `{key}`"), help });
            }
            // A group without quotes reads as tables inside each other.
            if own["type"] == "string" && item.as_table_like().is_some_and(TableLike::is_dotted) {
                return Err(Fault {
                    span,
                    message: format!("the key that starts with `{key}` has dots"),
                    help: "put it in quotes".into(),
                });
            }
            object.insert(key.to_owned(), self.item(item, own, key, span)?);
        }
        Ok(Value::Object(object))
    }
}

/// A string, or the strings of a list.
pub(super) fn strings(value: &Value) -> Vec<&str> {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().filter_map(Value::as_str).collect()
}

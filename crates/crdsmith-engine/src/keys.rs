//! Describes the fields of an options struct as keys, from which flags, config checks and the JSON Schema are made.
//!
//! A field's serde name is its key and its flag. The first paragraph of its doc comment is its help. What a type cannot
//! say goes into `#[schemars(extend(...))]`:
//!
//! | Annotation | Meaning |
//! |---|---|
//! | `"x-value" = "GLOB"` | what help calls the value. `FILE` and `DIR` also make the value a path. |
//! | `"x-selects" = true` | the key chooses definitions, so `list` and `diff` take its flag too |
//! | `"x-sources" = ["helm:"]` | the key applies only to sources that start with one of these prefixes |

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

/// One option: a key of `crdsmith.toml` and the flag of the same name.
#[derive(Debug)]
pub struct Key {
    /// The key within its table, such as `package-prefix`.
    pub name: String,
    /// The flag without its dashes, such as `python-package-prefix`.
    pub flag: String,
    /// One paragraph for users.
    pub help: String,
    /// The type of the value.
    pub kind: ValueKind,
    /// What help calls the value, such as `GLOB`.
    pub value_name: String,
    /// The default, if it is text.
    pub default: Option<String>,
    /// Whether the key chooses definitions, rather than shaping an SDK.
    pub selects: bool,
    /// For an option of a source, the prefixes of the sources that it applies to.
    pub source_prefixes: Vec<String>,
    /// The JSON Schema of the value, without its description and default.
    pub value_schema: Map<String, Value>,
    /// Whether the key's struct can be deserialized from a table.
    deserializes: fn(Value) -> bool,
}

/// The types of value that both a flag and a key can have.
#[derive(Debug, PartialEq, Eq)]
pub enum ValueKind {
    /// `true` or `false`.
    Switch,
    /// A string.
    Text,
    /// One of a few words, each with its help.
    Choice(Vec<(String, String)>),
    /// A list of strings. The flag is repeated.
    List,
    /// A table of strings. The flag is repeated, as `KEY=VALUE`.
    Map,
}

impl Key {
    /// The keys of the struct `T`, in the order of its fields. Each flag starts with `flag_prefix`.
    pub(crate) fn all_of<T: JsonSchema + DeserializeOwned>(flag_prefix: &str) -> Vec<Self> {
        let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
        let schema = settings.into_generator().into_root_schema_for::<T>().to_value();
        let mut keys = Vec::new();
        for (name, property) in schema["properties"].as_object().into_iter().flatten() {
            let value_schema = value_schema(property);
            keys.push(Self {
                name: name.clone(),
                flag: format!("{flag_prefix}{name}"),
                help: first_paragraph(property),
                kind: kind_of(&value_schema),
                value_name: property["x-value"].as_str().map_or_else(|| name.to_uppercase(), String::from),
                default: property["default"].as_str().map(String::from),
                selects: property["x-selects"] == true,
                source_prefixes: serde_json::from_value(property["x-sources"].clone()).unwrap_or_default(),
                value_schema,
                deserializes: |table| serde_json::from_value::<T>(table).is_ok(),
            });
        }
        keys
    }

    /// Whether the value is the path of a file or folder, or a list of such paths.
    pub fn is_path(&self) -> bool {
        matches!(self.value_name.as_str(), "FILE" | "DIR")
    }

    /// Whether this option of a source has any effect on `source`.
    pub fn applies_to(&self, source: &str) -> bool {
        self.source_prefixes.is_empty() || self.source_prefixes.iter().any(|prefix| source.starts_with(prefix))
    }

    /// Whether serde takes `value` for the key's field.
    pub(crate) fn accepts(&self, value: Value) -> bool {
        !value.is_null() && (self.deserializes)(json!({ &self.name: value }))
    }
}

fn first_paragraph(schema: &Value) -> String {
    let description = schema["description"].as_str().unwrap_or_default();
    description.lines().take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}

fn value_schema(property: &Value) -> Map<String, Value> {
    let mut schema = property.as_object().cloned().unwrap_or_default();
    schema.retain(|keyword, _| !keyword.starts_with("x-") && keyword != "description" && keyword != "default");
    // An `Option` has the type `[T, "null"]`, but TOML has no null.
    if let Some(inner_type) = property["type"].get(0) {
        schema.insert("type".into(), inner_type.clone());
    }
    schema
}

fn kind_of(schema: &Map<String, Value>) -> ValueKind {
    if let Some(Value::Array(variants)) = schema.get("oneOf") {
        let choice = |variant: &Value| Some((variant["const"].as_str()?.to_owned(), first_paragraph(variant)));
        return ValueKind::Choice(variants.iter().filter_map(choice).collect());
    }
    match schema.get("type").and_then(Value::as_str) {
        Some("boolean") => ValueKind::Switch,
        Some("array") => ValueKind::List,
        Some("object") => ValueKind::Map,
        _ => ValueKind::Text,
    }
}

//! Reads the config's TOML into tables of values.
//!
//! Serde decides whether a value suits its key. Each key is tried alone, so that an error has the key's position and
//! never quotes the value, as serde's own messages would.

use crdsmith_diagnostic::Diagnostic;
use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde_json::{Value, json};
use toml_edit::{Item, TableLike};

use super::required_version;
use super::suggest::suggestion;
use super::text::{ConfigText, Span};
use crate::language::Language;
use crate::registry::{self, Backend, Key, PACKAGE_KEYS, SOURCE_KEYS, Table, ValueKind};

type Outcome<T> = Result<T, Box<Diagnostic>>;

const TEXT: &str = "text in quotes";
const LIST: &str = "a list in brackets";

/// The content of a config, in which every key is known and has a value of the right type.
#[derive(Default)]
pub(super) struct Tables {
    pub defaults: Table,
    /// Each package's name and keys, in the order of the file.
    pub packages: Vec<(String, Table)>,
}

/// A key of the file with its value, or one element of the key's list.
struct Entry<'a> {
    name: &'a str,
    item: &'a Item,
    span: Span,
}

pub(super) fn read(text: &ConfigText<'_>, root: &dyn TableLike) -> Outcome<Tables> {
    let reader = Reader { text };
    let mut tables = Tables::default();
    for entry in entries(root) {
        match entry.name {
            "defaults" => tables.defaults = reader.package(&entry)?,
            "package" => {
                for package in entries(reader.table(&entry, "a table")?) {
                    tables.packages.push((package.name.to_owned(), reader.package(&package)?));
                }
            }
            required_version::KEY => {}
            _ => return Err(reader.unknown_key(&entry, &["defaults", "package", required_version::KEY])),
        }
    }
    Ok(tables)
}

struct Reader<'a> {
    text: &'a ConfigText<'a>,
}

impl Reader<'_> {
    fn package(&self, package: &Entry<'_>) -> Outcome<Table> {
        let mut other_names = vec!["sources"];
        other_names.extend(registry::languages().map(|language| language.key));
        let mut table = Table::new();
        for entry in entries(self.table(package, "a table")?) {
            let value = if entry.name == "sources" {
                self.list(&entry, |source| self.source(source))?
            } else if let Some(language) = registry::languages().find(|language| language.key == entry.name) {
                self.language(&entry, language)?
            } else if Language::is_left_out(entry.name) {
                if entry.item.as_bool() == Some(false) {
                    continue;
                }
                let message = format!("this build of crdsmith has no `{}`", entry.name);
                let help = format!("add `{}` to the features of `crdsmith-engine` in Cargo.toml", entry.name);
                return Err(self.text.error(entry.span.clone(), message, help));
            } else {
                self.option(&entry, &PACKAGE_KEYS, &other_names)?
            };
            table.insert(entry.name.to_owned(), value);
        }
        Ok(table)
    }

    /// `true`, `false`, or a table of the language's options.
    fn language(&self, language: &Entry<'_>, backend: &Backend) -> Outcome<Value> {
        if let Some(is_on) = language.item.as_bool() {
            return Ok(is_on.into());
        }
        let mut table = Table::new();
        for entry in entries(self.table(language, "true or false, or a table")?) {
            table.insert(entry.name.to_owned(), self.option(&entry, &backend.keys, &[])?);
        }
        Ok(table.into())
    }

    /// A table of `source` and its options. In the file, a source without options may be plain text.
    fn source(&self, source: &Entry<'_>) -> Outcome<Value> {
        if let Some(text) = source.item.as_str() {
            return Ok(json!({ "source": text }));
        }
        let written = self.table(source, "text in quotes, or a table")?;
        if !written.contains_key("source") {
            return Err(self.text.error(source.span.clone(), "a table in `sources` has no `source`".into(), "add it"));
        }
        let mut table = Table::new();
        for entry in entries(written) {
            let value = match entry.name {
                "source" => self.string(&entry)?,
                _ => self.option(&entry, &SOURCE_KEYS, &["source"])?,
            };
            table.insert(entry.name.to_owned(), value);
        }
        Ok(table.into())
    }

    /// The value of one of `keys`. The same table may also have the keys `other_names`.
    fn option(&self, entry: &Entry<'_>, keys: &[Key], other_names: &[&str]) -> Outcome<Value> {
        let Some(key) = keys.iter().find(|key| key.name == entry.name) else {
            let mut known = other_names.to_vec();
            known.extend(keys.iter().map(|key| key.name.as_str()));
            return Err(self.unknown_key(entry, &known));
        };
        let value = to_json(entry.item);
        if key.accepts(value.clone()) {
            return Ok(value);
        }
        // Serde has refused the value. What follows only finds the best place and words for the error.
        let expected = match &key.kind {
            ValueKind::Switch => "true or false",
            ValueKind::Text => TEXT,
            ValueKind::Choice(choices) => {
                let word = self.string(entry)?;
                let words: Vec<&str> = choices.iter().map(|(word, _)| word.as_str()).collect();
                let message = format!("{word} is not a value of `{}`", entry.name);
                return Err(self.text.error(
                    entry.span.clone(),
                    message,
                    format!("choose from `{}`", words.join("`, `")),
                ));
            }
            ValueKind::List => {
                self.list(entry, |element| self.string(element))?;
                LIST
            }
            ValueKind::Map => {
                for inner in entries(self.table(entry, "a table")?) {
                    self.string(&inner)?;
                }
                "a table"
            }
        };
        Err(self.wrong_type(entry, expected))
    }

    fn string(&self, entry: &Entry<'_>) -> Outcome<Value> {
        // TOML reads `cert-manager.io = "certs"` as a table inside a table.
        if entry.item.as_table_like().is_some_and(TableLike::is_dotted) {
            let message = format!("the key that starts with `{}` has dots", entry.name);
            return Err(self.text.error(entry.span.clone(), message, "put it in quotes"));
        }
        entry.item.as_str().map(Value::from).ok_or_else(|| self.wrong_type(entry, TEXT))
    }

    fn list(&self, entry: &Entry<'_>, read_element: impl Fn(&Entry<'_>) -> Outcome<Value>) -> Outcome<Value> {
        let elements: Vec<Item> = match entry.item {
            Item::ArrayOfTables(tables) => tables.iter().cloned().map(Item::Table).collect(),
            Item::Value(toml_edit::Value::Array(values)) => values.iter().cloned().map(Item::Value).collect(),
            _ => return Err(self.wrong_type(entry, LIST)),
        };
        let read =
            |item: &Item| read_element(&Entry { name: entry.name, item, span: item.span().or(entry.span.clone()) });
        elements.iter().map(read).collect()
    }

    fn table<'e>(&self, entry: &Entry<'e>, expected: &str) -> Outcome<&'e dyn TableLike> {
        entry.item.as_table_like().ok_or_else(|| self.wrong_type(entry, expected))
    }

    fn wrong_type(&self, entry: &Entry<'_>, expected: &str) -> Box<Diagnostic> {
        let message = format!("`{}` has a value of the wrong type: {}", entry.name, entry.item.type_name());
        self.text.error(entry.span.clone(), message, format!("write {expected}"))
    }

    fn unknown_key(&self, entry: &Entry<'_>, known: &[&str]) -> Box<Diagnostic> {
        self.text.error(entry.span.clone(), format!("unknown key `{}`", entry.name), suggestion(entry.name, known))
    }
}

fn entries(table: &dyn TableLike) -> impl Iterator<Item = Entry<'_>> {
    table.iter().map(|(name, item)| Entry { name, item, span: table.key(name).and_then(toml_edit::Key::span) })
}

/// A date becomes null, which no key accepts. Serde would present the date as a table.
fn to_json(item: &Item) -> Value {
    match item.clone().into_value() {
        Ok(value) if !value.is_datetime() => Value::deserialize(value.into_deserializer()).unwrap_or_default(),
        _ => Value::Null,
    }
}

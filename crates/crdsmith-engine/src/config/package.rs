//! Makes a [`Package`] from its table in the config and the table `[defaults]`.

use std::path::Path;

use crdsmith_diagnostic::{Diagnostic, codes};
use serde_json::Value;

use crate::options::{InvalidOptions, Package};
use crate::registry::{self, Backend, SOURCE_KEYS, Table};

/// Stands for the package's name in any value, so that one default can differ between packages.
pub(super) const PLACEHOLDER: &str = "{package}";

/// `base` is the config's folder, which paths start from.
pub(super) fn read(name: &str, defaults: &Table, own: &Table, base: &Path) -> Result<Package, InvalidOptions> {
    let is_legal = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    if !name.starts_with(|c: char| c.is_ascii_alphanumeric()) || !name.chars().all(is_legal) {
        let message = "the name must be letters, digits, `-`, `_` and `.`, and start with a letter or digit";
        return Err(InvalidOptions::new(Diagnostic::error(codes::INVALID_CONFIG, message, "rename the package")));
    }
    let mut table = merged(defaults, own);
    table.values_mut().for_each(|value| replace_placeholder(value, name));

    let mut package = registry::read_package(without_empty_text(&table)).map_err(unreadable)?;
    package.base = base.to_owned();
    package.schema_path = package.schema_path.map(|path| base.join(path));
    let sources = table.get("sources").and_then(Value::as_array);
    for source in sources.into_iter().flatten().filter_map(Value::as_object) {
        add_source(&mut package, source)?;
    }
    for language in registry::languages() {
        let mut options = default_options(language);
        options.values_mut().for_each(|value| replace_placeholder(value, name));
        match table.get(language.key) {
            Some(Value::Object(written)) => options.extend(without_empty_text(written)),
            Some(Value::Bool(true)) => {}
            _ => continue,
        }
        let path = base.join(options["path"].as_str().unwrap_or_default());
        language.add_to(&mut package, path, options).map_err(unreadable)?;
    }
    Ok(package)
}

/// The defaults of a language's table that differ from the defaults of its flags.
pub(super) fn default_options(language: &Backend) -> Table {
    let path = format!("sdk/{PLACEHOLDER}/{}", language.key);
    Table::from_iter([("path".into(), path.into()), ("name".into(), PLACEHOLDER.into())])
}

fn add_source(package: &mut Package, table: &Table) -> Result<(), InvalidOptions> {
    let source = table.get("source").and_then(Value::as_str).unwrap_or_default();
    let refuse = |message: String, help: String| InvalidOptions::of_key("sources", message, |_| help.clone());
    if source.is_empty() || source == "-" {
        let help = "name a file, folder, glob or URL in `sources`";
        return Err(refuse("a source cannot be empty or standard input".into(), help.into()));
    }
    let table = without_empty_text(table);
    for key in SOURCE_KEYS.iter().filter(|key| !key.applies_to(source)) {
        if table.get(&key.name).is_some_and(|value| value.as_array().is_none_or(|list| !list.is_empty())) {
            let kinds = key.source_prefixes.join("` or `");
            let message = format!("{source} is given `{}`, which only a `{kinds}` source takes", key.name);
            return Err(refuse(message, format!("remove `{}` from this source", key.name)));
        }
    }
    let options = registry::read_source_options(source, table).map_err(unreadable)?;
    if package.source_options.insert(source.into(), options.clone()).is_some_and(|earlier| earlier != options) {
        let help = "name it once in `sources`, or in two packages";
        return Err(refuse(format!("{source} is named twice, with different options"), help.into()));
    }
    package.sources.push(source.into());
    Ok(())
}

/// Tables merge key by key. Any other value replaces the default, except that `nodejs = true` keeps a default table.
fn merged(defaults: &Table, own: &Table) -> Table {
    let mut table = defaults.clone();
    for (key, own_value) in own {
        let value = match (defaults.get(key), own_value) {
            (Some(Value::Object(default)), Value::Object(own)) => merged(default, own).into(),
            (Some(default @ Value::Object(_)), Value::Bool(true)) => default.clone(),
            _ => own_value.clone(),
        };
        table.insert(key.clone(), value);
    }
    table
}

fn replace_placeholder(value: &mut Value, name: &str) {
    match value {
        Value::String(text) => *text = text.replace(PLACEHOLDER, name),
        Value::Array(list) => list.iter_mut().for_each(|element| replace_placeholder(element, name)),
        Value::Object(table) => table.values_mut().for_each(|inner| replace_placeholder(inner, name)),
        Value::Null | Value::Bool(_) | Value::Number(_) => {}
    }
}

/// Empty text means the default, as it does in a flag.
fn without_empty_text(table: &Table) -> Table {
    let mut table = table.clone();
    table.retain(|_, value| value != "");
    table
}

/// Each key has been accepted alone, so this is an error only for a struct that refuses a combination of keys.
fn unreadable(error: serde_json::Error) -> InvalidOptions {
    InvalidOptions::new(Diagnostic::error(codes::INVALID_CONFIG, error.to_string(), "correct the package's keys"))
}

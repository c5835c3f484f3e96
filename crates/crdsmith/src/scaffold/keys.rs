//! Turns flags into the keys of the same names.

use std::ffi::OsString;
use std::path::Path;

use crdsmith_engine::registry::Key;
use toml_edit::{Array, InlineTable, Item, Table, TableLike, Value, value};

use super::paths::{rebased, rebased_source};
use crate::flags::{FlagValue, GivenFlags, PackageFlags};

/// The keys of the flags that were given, for a config in the folder `root`.
pub fn of_flags(flags: &PackageFlags, root: &Path) -> Table {
    let reading = &flags.inputs.reading;
    let sources = flags.inputs.sources.iter().map(|source| {
        let text = source.to_string_lossy();
        let applicable = worth_writing(&reading.source_options).filter(|(key, _)| key.applies_to(&text));
        let options = applicable.map(|(key, given)| (key.name.as_str(), to_toml(given, root)));
        source_entry(source, options.collect(), root)
    });
    let mut keys = Table::from_iter([("sources", source_list(sources))]);
    for (key, given) in worth_writing(&reading.selection).chain(worth_writing(&flags.options)) {
        keys.insert(&key.name, value(to_toml(given, root)));
    }
    for language in &flags.languages {
        let options = to_inline_table(&language.options, root);
        // `--go=false` silences Go's other flags, unless one of them is a path.
        let is_silenced = language.switch == Some(false) && !options.contains_key("path");
        if !options.is_empty() && !is_silenced {
            keys.insert(language.backend.key, value(options));
        } else if let Some(is_on) = language.switch {
            keys.insert(language.backend.key, value(is_on));
        }
    }
    keys
}

/// A source that `init` has found. A chart's values are the only options that such a source can have.
pub struct FoundSource {
    pub text: OsString,
    pub helm_set: Vec<String>,
}

impl FoundSource {
    pub fn plain(path: &Path) -> Self {
        Self { text: path.into(), helm_set: Vec::new() }
    }
}

/// The keys of a package that `init` has found.
pub fn of_found(sources: &[FoundSource], include: &[String]) -> Table {
    let sources = sources.iter().map(|source| {
        let mut options = InlineTable::new();
        if !source.helm_set.is_empty() {
            options.insert("helm-set", Array::from_iter(&source.helm_set).into());
        }
        source_entry(&source.text, options, Path::new(""))
    });
    let mut keys = Table::from_iter([("sources", source_list(sources))]);
    if !include.is_empty() {
        keys.insert("include", value(Array::from_iter(include)));
    }
    keys
}

/// Adds the keys that a new package is better off with, unless `keys` or `defaults` set them. They are not the
/// defaults of the config because they would change existing SDKs.
///
/// The List of a custom Kind cannot be created, and a compiled TypeScript SDK can be installed without a build.
pub fn add_recommended(keys: &mut Table, defaults: &dyn TableLike) {
    let nodejs_tables = [keys.get("nodejs"), defaults.get("nodejs")];
    let has_nodejs = nodejs_tables.iter().flatten().next().is_some_and(|item| item.as_bool() != Some(false));
    if has_nodejs && nodejs_tables.iter().flatten().all(|item| item.get("compiled").is_none()) {
        let mut options = keys.get("nodejs").and_then(Item::as_inline_table).cloned().unwrap_or_default();
        options.insert("compiled", true.into());
        keys.insert("nodejs", value(options));
    }
    if !keys.contains_key("no-list") && !defaults.contains_key("no-list") {
        keys.insert("no-list", value(true));
    }
}

/// Makes the keys generate exactly the SDKs that the flags do. Flags and keys have different default folders, and
/// `--goName` alone generates nothing whereas the key `go.name` switches Go on.
pub fn spell_out_outputs(keys: &mut Table, flags: &PackageFlags) {
    for language in &flags.languages {
        let Some(folder) = language.folder() else {
            keys.remove(language.backend.key);
            continue;
        };
        let mut options = to_inline_table(&language.options, Path::new(""));
        options.insert("path", rebased(&folder, Path::new("")).into());
        keys.insert(language.backend.key, value(options));
    }
}

/// Plain text for a source without options, and otherwise a table.
fn source_entry(source: &OsString, options: InlineTable, root: &Path) -> Value {
    let source = rebased_source(source, root);
    if options.is_empty() {
        return source.into();
    }
    let mut table = InlineTable::from_iter([("source", source)]);
    table.extend(options);
    table.into()
}

/// Several sources get a line each.
fn source_list(sources: impl Iterator<Item = Value>) -> Item {
    let mut list: Array = sources.collect();
    if list.len() > 1 {
        list.iter_mut().for_each(|source| source.decor_mut().set_prefix("\n    "));
        list.set_trailing("\n");
        list.set_trailing_comma(true);
    }
    value(list)
}

/// The config reads empty text as the default, so an empty flag needs no key.
fn worth_writing(flags: &GivenFlags) -> impl Iterator<Item = (&'static Key, &FlagValue)> {
    flags.iter().filter(|(_, given)| !matches!(given, FlagValue::Text(text) if text.is_empty()))
}

fn to_inline_table(flags: &GivenFlags, root: &Path) -> InlineTable {
    flags.iter().map(|(key, given)| (key.name.as_str(), to_toml(given, root))).collect()
}

fn to_toml(given: &FlagValue, root: &Path) -> Value {
    match given {
        FlagValue::Switch(is_on) => (*is_on).into(),
        FlagValue::Text(text) => text.into(),
        FlagValue::Path(path) => rebased(path, root).into(),
        FlagValue::List(elements) => elements.iter().map(|element| to_toml(element, root)).collect::<Array>().into(),
        FlagValue::Map(entries) => InlineTable::from_iter(entries).into(),
    }
}

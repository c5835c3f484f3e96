//! Turns flags into the keys of the same names.

use std::ffi::OsString;
use std::path::Path;

use crdsmith_engine::Package;
use crdsmith_engine::registry::Key;
use toml_edit::{Array, InlineTable, Item, Table, Value, value};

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

/// The key `sources` of a package that `init` has found. A chart's values are the only options that it can have.
pub fn of_sources(package: &Package) -> Table {
    let sources = package.sources.iter().map(|source| {
        let mut options = InlineTable::new();
        if let Some(found) = package.source_options.get(source).filter(|found| !found.helm_set.is_empty()) {
            options.insert("helm-set", Array::from_iter(&found.helm_set).into());
        }
        source_entry(source, options, Path::new(""))
    });
    Table::from_iter([("sources", source_list(sources))])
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

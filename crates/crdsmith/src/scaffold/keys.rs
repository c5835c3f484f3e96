//! Turns flags into the keys of the same names.

use std::ffi::{OsStr, OsString};
use std::path::{self, Component, Path, PathBuf};

use clap::parser::ValueSource;
use clap::{ArgAction, ArgMatches, Args, Command};
use crdsmith_engine::{Language, Package};
use toml_edit::{Array, InlineTable, Item, Table, Value, value};

use crate::package::PackageFlags;

pub const LANGUAGES: [&str; 5] = ["nodejs", "python", "go", "dotnet", "java"];

/// The keys of the flags that were `given`, for a config in `root`.
pub fn of_flags(package: &Package, given: &ArgMatches, root: &Path) -> Table {
    let mut keys = Table::from_iter([("sources", sources(package, root))]);
    for flag in PackageFlags::augment_args(Command::new("")).get_arguments() {
        let (id, key) = (flag.get_id().as_str(), flag.get_id().as_str().replace('_', "-"));
        let belongs_to_sources = matches!(id, "sources" | "helm_set" | "helm_values" | "token_env");
        if belongs_to_sources || given.value_source(id) != Some(ValueSource::CommandLine) {
            continue;
        }
        let mut texts = given.get_raw(id).into_iter().flatten().map(|text| text.to_string_lossy().into_owned());
        let setting: Value = match (given.try_get_one::<bool>(id), flag.get_action()) {
            (Ok(Some(&is_on)), _) => is_on.into(),
            _ if id == "module" => InlineTable::from_iter(&package.modules).into(),
            (_, ArgAction::Append) => Array::from_iter(texts).into(),
            _ => match texts.next_back().filter(|text| !text.is_empty()) {
                Some(path) if id.ends_with("_path") && id != "go_import_path" => relative(path.as_ref(), root).into(),
                Some(text) => text.into(),
                None => continue,
            },
        };
        match key.split_once('-').filter(|(language, _)| LANGUAGES.contains(language)) {
            Some((language, key)) => set_option(&mut keys, language, key, setting),
            None => _ = keys.insert(&key, value(setting)),
        }
    }
    keys
}

pub fn of_sources(package: &Package) -> Table {
    Table::from_iter([("sources", sources(package, Path::new("")))])
}

/// Gives the keys exactly the package's outputs. Flags and keys have different default folders, and a name alone
/// switches a language on only as a key.
pub fn spell_out_outputs(keys: &mut Table, package: &Package) {
    for language in LANGUAGES {
        match package.outputs.iter().find(|output| key_of(&output.language) == language) {
            Some(output) => set_option(keys, language, "path", relative(&output.path, Path::new("")).into()),
            None => _ = keys.remove(language),
        }
    }
}

fn key_of(language: &Language) -> &'static str {
    match language {
        Language::Nodejs(_) => "nodejs",
        Language::Python(_) => "python",
        Language::Go(_) => "go",
        Language::Dotnet(_) => "dotnet",
        _ => "java",
    }
}

fn set_option(keys: &mut Table, language: &str, key: &str, setting: Value) {
    if keys.get(language).and_then(Item::as_bool) == Some(false) && key != "path" {
        return;
    }
    let mut options = keys.get(language).and_then(Item::as_inline_table).cloned().unwrap_or_default();
    options.insert(key, setting);
    keys.insert(language, value(options));
}

fn sources(package: &Package, root: &Path) -> Item {
    let source = |text: &OsString| {
        let options = package.source_options.get(text).cloned().unwrap_or_default();
        let files = options.helm_values.iter().map(|path| relative(path, root));
        let lists = [("helm-set", Array::from_iter(&options.helm_set)), ("helm-values", files.collect())];
        let mut table = InlineTable::from_iter([("source", rebased(text, root))]);
        table.extend(lists.into_iter().filter(|(_, list)| !list.is_empty()));
        table.extend(options.token_env.map(|name| ("token-env", name)));
        if table.len() > 1 { Value::from(table) } else { rebased(text, root).into() }
    };
    let mut list: Array = package.sources.iter().map(source).collect();
    if list.len() > 1 {
        list.iter_mut().for_each(|source| source.decor_mut().set_prefix("\n    "));
        list.set_trailing("\n");
        list.set_trailing_comma(true);
    }
    value(list)
}

/// A source whose path, if it has one, starts from `root`.
fn rebased(source: &OsStr, root: &Path) -> String {
    let text = source.to_string_lossy();
    for prefix in ["helm:", "kustomize:", "git+"] {
        if let Some(rest) = text.strip_prefix(prefix) {
            let (path, inside) = rest.split_at(rest.find('#').filter(|_| prefix == "git+").unwrap_or(rest.len()));
            let path = if Path::new(path).exists() { relative(path.as_ref(), root) } else { path.into() };
            return [prefix, &path, inside].concat();
        }
    }
    let is_path = text != "-" && (Path::new(source).exists() || !text.contains(':'));
    if is_path { relative(source.as_ref(), root) } else { text.into() }
}

/// A path from the current folder, as one from `root`. An absolute one that leads elsewhere stays so.
fn relative(path: &Path, root: &Path) -> String {
    let (target, root) = (normal(path), normal(root));
    if path.is_absolute() && !target.starts_with(&root) {
        return path.display().to_string();
    }
    let shared = target.iter().zip(&root).take_while(|(a, b)| a == b).count();
    let parts =
        root.iter().skip(shared).map(|_| "..".into()).chain(target.iter().skip(shared).map(OsStr::to_string_lossy));
    Some(parts.collect::<Vec<_>>().join("/")).filter(|text| !text.is_empty()).unwrap_or(".".into())
}

fn normal(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path::absolute(Path::new(".").join(path)).unwrap_or_default().components() {
        match part {
            Component::ParentDir => _ = normal.pop(),
            other => normal.push(other),
        }
    }
    normal
}

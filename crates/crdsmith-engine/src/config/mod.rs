//! `crdsmith.toml`.

mod package;
mod validate;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{self, Path, PathBuf};
use std::{env, fs};

use crdsmith_diagnostic::codes;
use serde_json::Value;
use toml_edit::Document;

use crate::prepare::Prepared;
use crate::{Diagnostic, InvalidOptions, Package};

type Outcome<T> = Result<T, Box<Diagnostic>>;

/// The packages of a `crdsmith.toml`, all of whose options are sound.
#[derive(Clone, Debug)]
pub struct Config {
    path: PathBuf,
    packages: BTreeMap<String, Package>,
    /// The packages to run. With none, all.
    only: Vec<String>,
}

impl Config {
    /// The file's name.
    pub const NAME: &str = "crdsmith.toml";
    /// The file's JSON Schema, for editors.
    pub const SCHEMA: &str = include_str!("../../crdsmith.schema.json");

    /// Loads the config in `folder`, or in the nearest folder above it that has one.
    pub fn find(folder: impl AsRef<Path>) -> Result<Self, Box<Diagnostic>> {
        let start = folder.as_ref().canonicalize().or_else(|_| path::absolute(&folder)).unwrap_or_default();
        let Some(root) = start.ancestors().find(|it| it.join(Self::NAME).exists()) else {
            let message = format!("there is no {} in this folder or above it", Self::NAME);
            return Err(Diagnostic::error(codes::NO_CONFIG, message, "write one with `crdsmith init`")
                .about(&start)
                .into());
        };
        let is_here = env::current_dir().and_then(fs::canonicalize).is_ok_and(|here| here == root);
        Self::load(if is_here { Path::new("") } else { root }.join(Self::NAME))
    }

    /// Loads a config file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Box<Diagnostic>> {
        let path = path.as_ref();
        let unreadable = |error| crdsmith_sources::unreadable(path.display(), &error);
        let bytes = crdsmith_sources::read_file(path).map_err(unreadable)?;
        Self::parse(&encoding_rs::UTF_8.decode(&bytes).0, path)
    }

    /// Reads the text of a config that lies, or will lie, at `path`.
    pub fn parse(text: &str, path: impl AsRef<Path>) -> Result<Self, Box<Diagnostic>> {
        let path = path.as_ref();
        let at = |span, message: String, help: &str| {
            let location = Some(crate::diagnostic::location(path.display(), place(text, span).as_ref()));
            Box::new(Diagnostic::error(codes::INVALID_CONFIG, crdsmith_sources::redacted(&message), help).at(location))
        };
        let help =
            if text.contains('\u{A0}') { "replace each no-break space with a plain one" } else { "correct the file" };
        let document = Document::parse(text)
            .map_err(|error| at(error.span(), format!("invalid TOML: {}", error.message()), help))?;
        let root = validate::checked(document.as_item()).map_err(|it| at(it.span, it.message, &it.help))?;

        let base = path.parent().unwrap_or(Path::new(""));
        let (mut packages, mut claimed) = (BTreeMap::new(), BTreeMap::new());
        for (name, keys) in root["package"].as_object().into_iter().flatten() {
            let table = document.get("package").and_then(|item| item.as_table_like());
            let span = table.and_then(|table| table.key(name)?.span());
            let unsound = |cause| at(span.clone(), format!("in the package `{name}`, {cause}"), "correct its keys");
            let package = package::read(name, &merged(&root["defaults"], keys), base).map_err(unsound)?;
            for output in Prepared::new(&package).map_err(|error| unsound(error.0))?.outputs {
                if let Some(other) = claimed.insert(output.real_path, name) {
                    let claim = if other == name {
                        format!("two languages of the package `{name}`")
                    } else {
                        format!("the packages `{other}` and `{name}` both")
                    };
                    let message = format!("{claim} claim the folder {}", output.path.display());
                    return Err(at(span, message, "give each its own `path`"));
                }
            }
            packages.insert(name.clone(), package);
        }
        Ok(Self { path: path.to_owned(), packages, only: Vec::new() })
    }

    /// Narrows it to the packages of these names. With none, it stays whole.
    pub fn only(mut self, names: &[String]) -> Result<Self, InvalidOptions> {
        if let Some(unknown) = names.iter().find(|&name| !self.packages.contains_key(name)) {
            let advice = validate::advice(unknown, self.packages.keys());
            return Err(InvalidOptions(format!("there is no package {unknown:?}: {advice}")));
        }
        self.only = names.to_owned();
        Ok(self)
    }

    /// The file's path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn lock_path(&self) -> PathBuf {
        self.path.with_extension("lock")
    }

    pub(crate) fn packages(&self) -> impl Iterator<Item = &Package> {
        self.packages.values()
    }

    /// The packages to run, and any others that pass `also`.
    pub(crate) fn chosen(&self, also: impl Fn(&Package) -> bool) -> Vec<Package> {
        let is_chosen = |name| self.only.is_empty() || self.only.contains(name);
        let chosen = self.packages.iter().filter(|(name, package)| is_chosen(name) || also(package));
        chosen.map(|(_, package)| package.clone()).collect()
    }

    /// What the file says now.
    pub(crate) fn reloaded(&self) -> Outcome<Self> {
        let gone = |error: InvalidOptions| {
            Diagnostic::error(codes::UNKNOWN_PACKAGE, error.0, "put it back, or watch others").about(&self.path)
        };
        Ok(Self::load(&self.path)?.only(&self.only).map_err(gone)?)
    }
}

/// Tables merge key by key. Any other value of the package's replaces the default, but `true` keeps a language's table.
fn merged(defaults: &Value, own: &Value) -> Value {
    match (defaults, own) {
        (Value::Object(defaults), Value::Object(own)) => {
            let mut all = defaults.clone();
            all.extend(
                own.iter().map(|(key, it)| (key.clone(), merged(defaults.get(key).unwrap_or(&Value::Null), it))),
            );
            Value::Object(all)
        }
        (Value::Object(_), Value::Bool(true)) => defaults.clone(),
        _ => own.clone(),
    }
}

fn place(text: &str, span: Option<Range<usize>>) -> Option<crate::Location> {
    let before = text.get(..span?.start)?;
    let start = before.rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    // Any string may be a secret: a password in a URL, a chart's value, or a token under a wrong key.
    let excerpt = line.find(['"', '\'']).map_or(line.to_owned(), |quote| format!("{}...", &line[..=quote]));
    let excerpt = crdsmith_sources::redacted(&excerpt);
    Some(crate::Location::position(before.matches('\n').count() + 1, before.len() - start + 1, excerpt, 0))
}

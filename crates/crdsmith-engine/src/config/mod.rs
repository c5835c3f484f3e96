//! Finds and reads `crdsmith.toml`.

pub(crate) mod edit;
mod package;
mod required_version;
#[cfg(test)]
mod schema;
mod suggest;
mod tables;
mod text;

use std::collections::BTreeMap;
use std::path::{self, Path, PathBuf};
use std::{env, fs};

use crdsmith_diagnostic::{Diagnostic, codes};
use toml_edit::Item;

use self::text::{ConfigText, Span};
use crate::options::{InvalidOptions, Package};
use crate::prepare::Prepared;
use crate::sdk::Sdk;

/// The packages of a `crdsmith.toml`, with their options checked.
#[derive(Clone, Debug)]
pub struct Config {
    path: PathBuf,
    packages: BTreeMap<String, Package>,
    /// The names of the packages to run. An empty list means all packages.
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
        let text = ConfigText { text, path };
        let document = text.parse()?;
        required_version::check(&text, document.as_table())?;
        let tables = tables::read(&text, document.as_table())?;

        let base = path.parent().unwrap_or(Path::new(""));
        let mut packages = BTreeMap::new();
        let mut folder_owners = BTreeMap::new();
        for (name, table) in &tables.packages {
            let locate = |error: InvalidOptions| {
                let span = span_of(document.as_item(), name, error.key.as_deref());
                let mut diagnostic = error.into_diagnostic();
                diagnostic.message = format!("in the package `{name}`, {}", diagnostic.message);
                text.locate(span, diagnostic)
            };
            let package = package::read(name, &tables.defaults, table, base).map_err(locate)?;
            let prepared = Prepared::new(&package).map_err(locate)?;
            prepared.require_output().map_err(locate)?;
            for output in prepared.outputs.into_iter().filter(|output| output.assemble.is_none()) {
                let Some(owner) = folder_owners.insert(output.real_path, name) else { continue };
                let claimants = if owner == name {
                    format!("two languages of the package `{name}`")
                } else {
                    format!("the packages `{owner}` and `{name}` both")
                };
                let message = format!("{claimants} claim the folder {}", output.path.display());
                let diagnostic = Diagnostic::error(codes::INVALID_OPTION, message, "give each its own `path`");
                return Err(text.locate(span_of(document.as_item(), name, None), diagnostic));
            }
            packages.insert(name.clone(), package);
        }
        Ok(Self { path: path.to_owned(), packages, only: Vec::new() })
    }

    /// Narrows the config to the packages of these names. With no names, all packages stay.
    pub fn only(mut self, names: &[String]) -> Result<Self, InvalidOptions> {
        for name in names {
            self.package(name)?;
        }
        self.only = names.to_owned();
        Ok(self)
    }

    /// The package of this name, for crdsmith's own command line. This is not part of the stable API.
    #[doc(hidden)]
    pub fn package(&self, name: &str) -> Result<&Package, InvalidOptions> {
        self.packages.get(name).ok_or_else(|| {
            let known: Vec<&str> = self.packages.keys().map(String::as_str).collect();
            let (message, help) = (format!("there is no package {name:?}"), suggest::suggestion(name, &known));
            InvalidOptions::new(Diagnostic::error(codes::UNKNOWN_PACKAGE, message, help))
        })
    }

    /// The file's path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The SDKs of all packages, for crdsmith's own command line. This is not part of the stable API.
    #[doc(hidden)]
    pub fn sdks(&self) -> Vec<Sdk> {
        let by_package = self.packages.iter();
        by_package
            .flat_map(|(name, package)| package.outputs.iter().map(|output| Sdk::new(name, output, package.with_crds)))
            .collect()
    }

    pub(crate) fn lock_path(&self) -> PathBuf {
        self.path.with_extension("lock")
    }

    pub(crate) fn packages(&self) -> impl Iterator<Item = &Package> {
        self.packages.values()
    }

    /// The packages to run, and any other package for which `also` is true.
    pub(crate) fn chosen(&self, also: impl Fn(&Package) -> bool) -> Vec<Package> {
        self.chosen_by_name(also).into_values().collect()
    }

    /// As [`Config::chosen`], with the packages' names.
    pub(crate) fn chosen_by_name(&self, also: impl Fn(&Package) -> bool) -> BTreeMap<String, Package> {
        let is_chosen = |name| self.only.is_empty() || self.only.contains(name);
        let chosen = self.packages.iter().filter(|(name, package)| is_chosen(name) || also(package));
        chosen.map(|(name, package)| (name.clone(), package.clone())).collect()
    }

    /// The config as the file has it now, narrowed to the same packages.
    pub(crate) fn reloaded(&self) -> Result<Self, Box<Diagnostic>> {
        Self::load(&self.path)?.only(&self.only).map_err(|error| {
            let mut diagnostic = error.into_diagnostic().about(&self.path);
            diagnostic.help = "put the package back, or watch other packages".into();
            Box::new(diagnostic)
        })
    }
}

/// Where `key`, such as `nodejs.name`, is written: in the package's table, or else in `[defaults]`.
/// If the key is in neither, the place is the package's name.
fn span_of(root: &Item, package: &str, key: Option<&str>) -> Span {
    let find = |path: &str, table: &Item| {
        let (parent, name) = match path.split_once('.') {
            Some((language, name)) => (table.get(language)?, name),
            None => (table, path),
        };
        parent.as_table_like()?.key(name)?.span()
    };
    let packages = root.get("package")?;
    let in_package = key.and_then(|key| find(key, packages.get(package)?));
    let in_defaults = key.and_then(|key| find(key, root.get("defaults")?));
    in_package.or(in_defaults).or_else(|| packages.as_table_like()?.key(package)?.span())
}

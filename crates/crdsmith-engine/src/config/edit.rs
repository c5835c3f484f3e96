//! Changes `crdsmith.toml`, and keeps its comments, its layout, its line ends and its encoding.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_sources::{Request, SourceOptions, Versioned};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use toml_edit::{DocumentMut, InlineTable, Item, TableLike, Value, value};

use super::Config;
use super::package::PLACEHOLDER;

/// Takes the place of `{package}` while a source is parsed, since braces are not legal in every part of a source.
const STAND_IN: &str = "crdsmithpackage";

/// One change to one package.
pub(crate) enum Edit {
    /// Gives the source with this text another version.
    Version { package: String, source: String, version: String },
    /// Adds a key to the package's `module` table.
    ModuleRule { package: String, group: String, name: String },
}

impl Edit {
    pub fn module_rules(package: &str, rules: &BTreeMap<String, String>) -> Vec<Self> {
        let edit = |(group, name)| Self::ModuleRule { package: package.to_owned(), group, name };
        rules.clone().into_iter().map(edit).collect()
    }

    fn apply(&self, document: &mut DocumentMut, base: &Path) -> Result<(), Box<Diagnostic>> {
        let (Self::Version { package, .. } | Self::ModuleRule { package, .. }) = self;
        let has_own_sources = package_table(document, package)?.contains_key("sources");
        match self {
            Self::Version { source, version, .. } => {
                let sources = match has_own_sources {
                    true => package_table(document, package)?.get_mut("sources"),
                    false => document.get_mut("defaults").and_then(|defaults| defaults.get_mut("sources")),
                };
                for written in sources.into_iter().flat_map(source_texts) {
                    if written.as_str().is_some_and(|text| text.replace(PLACEHOLDER, package) == *source) {
                        set_version(written, version, base)?;
                    }
                }
            }
            Self::ModuleRule { group, name, .. } => {
                let rules = package_table(document, package)?.entry("module").or_insert(value(InlineTable::new()));
                rules.as_table_like_mut().map(|rules| rules.insert(group, value(name)));
                // The space before the closing brace would otherwise stay before the new comma.
                if let Some(rules) =
                    rules.as_inline_table_mut().filter(|rules| !rules.to_string().trim().contains('\n'))
                {
                    rules.fmt();
                }
            }
        }
        Ok(())
    }
}

/// A change to the config's file, which can be taken back.
#[derive(Default)]
pub(crate) struct Saved {
    /// The file's path and its earlier content, unless the file was left as it was.
    before: Option<(PathBuf, Vec<u8>)>,
}

impl Saved {
    pub fn undo(self) -> Result<(), Box<Diagnostic>> {
        self.before.map_or(Ok(()), |(path, bytes)| replace_file(&path, &bytes))
    }
}

impl Config {
    /// The config that [`Config::save`] would write, narrowed to the same packages.
    pub(crate) fn edited(&self, edits: &[Edit]) -> Result<Self, Box<Diagnostic>> {
        if edits.is_empty() {
            return Ok(self.clone());
        }
        let text = ConfigFile::read(&self.path)?.edited(edits)?;
        let edited = Self { only: self.only.clone(), ..Self::parse(&text, &self.path)? };
        let chosen = self.chosen_by_name(|_| false);
        let has_moved =
            |name: &String| edited.packages.get(name).map(|it| &it.sources) != Some(&self.packages[name].sources);
        if let Some(other) = self.packages.keys().find(|name| !chosen.contains_key(*name) && has_moved(name)) {
            let message = format!("the source is in `[defaults]`, so the package `{other}` would move too");
            let help = "name every package that has the source, or give this package its own `sources`";
            return Err(Diagnostic::error(codes::NO_SUCH_VERSION, message, help).about(&self.path).into());
        }
        Ok(edited)
    }

    /// Makes the edits in the file as it is now.
    pub(crate) fn save(&self, edits: &[Edit]) -> Result<Saved, Box<Diagnostic>> {
        if edits.is_empty() {
            return Ok(Saved::default());
        }
        let file = ConfigFile::read(&self.path)?;
        let bytes = file.encode(&file.edited(edits)?);
        if bytes == file.bytes {
            return Ok(Saved::default());
        }
        replace_file(&self.path, &bytes)?;
        Ok(Saved { before: Some((self.path.clone(), file.bytes)) })
    }
}

struct ConfigFile<'a> {
    path: &'a Path,
    bytes: Vec<u8>,
    text: String,
}

impl<'a> ConfigFile<'a> {
    fn read(path: &'a Path) -> Result<Self, Box<Diagnostic>> {
        let bytes = fs::read(path).map_err(|error| Diagnostic::io(path, &error))?;
        let (text, _, is_malformed) = UTF_8.decode(&bytes);
        if is_malformed {
            let error =
                Diagnostic::error(codes::INVALID_CONFIG, "the config is not valid UTF-8", "save it as UTF-8 first");
            return Err(error.about(path).into());
        }
        Ok(Self { path, text: text.into_owned(), bytes })
    }

    fn edited(&self, edits: &[Edit]) -> Result<String, Box<Diagnostic>> {
        let mut document: DocumentMut = self.text.parse().map_err(|_| changed_meanwhile())?;
        edits.iter().try_for_each(|edit| edit.apply(&mut document, self.path.parent().unwrap_or(Path::new(""))))?;
        let text = document.to_string();
        Ok(if self.text.contains("\r\n") { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text })
    }

    /// `text` in the file's own encoding, with the file's byte order mark.
    fn encode(&self, text: &str) -> Vec<u8> {
        let (encoding, mark_length) = Encoding::for_bom(&self.bytes).unwrap_or((UTF_8, 0));
        let mut bytes = self.bytes[..mark_length].to_vec();
        if encoding == UTF_16LE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
        } else if encoding == UTF_16BE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
        } else {
            bytes.extend(text.bytes());
        }
        bytes
    }
}

/// Replaces a file by a rename, so that the old text survives a full disk. A link to the file stays a link.
fn replace_file(path: &Path, bytes: &[u8]) -> Result<(), Box<Diagnostic>> {
    let written = path.canonicalize().and_then(|real_path| crdsmith_store::write_atomically(&real_path, bytes));
    written.map_err(|error| Diagnostic::io(path, &error).into())
}

fn package_table<'d>(document: &'d mut DocumentMut, name: &str) -> Result<&'d mut dyn TableLike, Box<Diagnostic>> {
    let package = document.get_mut("package").and_then(|packages| packages.get_mut(name));
    package.and_then(Item::as_table_like_mut).ok_or_else(changed_meanwhile)
}

/// The string of each source in a `sources` list, whether the string stands alone or in a table.
fn source_texts(sources: &mut Item) -> Vec<&mut Value> {
    fn text_of(source: &mut Value) -> Option<&mut Value> {
        match source {
            Value::InlineTable(table) => table.get_mut("source"),
            text => Some(text),
        }
    }
    match sources {
        Item::ArrayOfTables(tables) => {
            tables.iter_mut().filter_map(|it| it.get_mut("source")?.as_value_mut()).collect()
        }
        Item::Value(Value::Array(list)) => list.iter_mut().filter_map(text_of).collect(),
        _ => Vec::new(),
    }
}

/// Keeps the string's kind of quotes, any `{package}` in the string, and the comments around the string.
fn set_version(written: &mut Value, version: &str, base: &Path) -> Result<(), Box<Diagnostic>> {
    let Value::String(string) = &*written else { return Ok(()) };
    let text = string.value().replace(PLACEHOLDER, STAND_IN);
    let request = Request { text: text.as_ref(), base, options: &SourceOptions::default() };
    let versioned = Versioned::of(&request).ok_or_else(changed_meanwhile)?;
    let text = versioned.with_version(version)?.replace(STAND_IN, PLACEHOLDER);
    let is_literal = string.display_repr().starts_with('\'');
    let literal = format!("'{text}'").parse::<Value>().ok().filter(|_| is_literal);
    let mut replacement = literal.unwrap_or_else(|| text.into());
    *replacement.decor_mut() = written.decor().clone();
    *written = replacement;
    Ok(())
}

fn changed_meanwhile() -> Box<Diagnostic> {
    Diagnostic::error(codes::SOURCE_CHANGED, "the config changed while it was being edited", "run again").into()
}

//! Reads and replaces the text of a config.

use std::fs;
use std::path::Path;

use crdsmith_diagnostic::codes;
use crdsmith_engine::Diagnostic;
use toml_edit::{Key, Table};

use crate::Outcome;

/// Refuses malformed text, since writing it back would lose bytes.
pub fn read(path: &Path) -> Outcome<String> {
    let bytes = fs::read(path).map_err(|error| Diagnostic::io(path, &error))?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed {
        let error = Diagnostic::error(codes::INVALID_CONFIG, "the config is not valid UTF-8", "save it as UTF-8 first");
        return Err(error.about(path).into());
    }
    Ok(text.into_owned())
}

/// Replaces the file by a rename, so that the old text survives a full disk.
pub fn replace(path: &Path, text: &str) -> Outcome<()> {
    let written = path.canonicalize().and_then(|real| crdsmith_store::write_atomically(&real, text.as_bytes()));
    Ok(written.map_err(|error| Diagnostic::io(path, &error))?)
}

pub fn package_section(name: &str, keys: &Table) -> String {
    format!("\n[package.{}]\n{keys}", Key::new(name))
}

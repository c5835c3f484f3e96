//! The names of files and folders.

use crdsmith_model::ModuleName;

use crate::{Claim, Emitter, Fallback, Scope, Settled, is_windows_device};

/// A module or version as both a folder and an identifier: `_` replaces a hyphen, precedes a digit at the start, and
/// follows a reserved word.
pub fn folder_identifier(name: &str, is_reserved: impl Fn(&str) -> bool) -> String {
    let name = name.replace('-', "_");
    if name.starts_with(|first: char| first.is_ascii_digit()) {
        format!("_{name}")
    } else if is_reserved(&name) || is_windows_device(&name) {
        format!("{name}_")
    } else {
        name
    }
}

/// A class's name with everything before its first lowercase letter lowercased: `httproute`, `cronTab`.
pub fn file_stem(class: &str) -> String {
    let (head, tail) = class.split_at(class.find(char::is_lowercase).unwrap_or(class.len()));
    head.to_lowercase() + tail
}

/// An emitter's names for the modules of a package, distinct even where case is ignored.
pub fn module_names(emitter: &dyn Emitter, modules: &[&ModuleName]) -> Vec<Settled<'static>> {
    let wishes: Vec<_> = modules.iter().map(|module| emitter.module_name(module)).collect();
    let claims = wishes.iter().cloned().map(Claim::new).collect();
    let fallback =
        |index: usize| Fallback { second: format!("{}_", wishes[index]), identity: modules[index].to_string() };
    Scope::of_files(&[]).settle(claims, fallback)
}

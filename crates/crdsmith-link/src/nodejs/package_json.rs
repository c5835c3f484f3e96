//! Edits a `package.json`, and keeps its layout.

use std::path::Path;

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstInputValue, CstRootNode};

use crate::Result;
use crate::manifest::Manifest;
use crate::paths::leads_to;

pub(super) const SECTIONS: [&str; 3] = ["dependencies", "devDependencies", "optionalDependencies"];

/// The section that lists a dependency, and what the section says of it, such as `^4.0.0` or `file:../sdk`.
pub(super) fn dependency<'a>(settings: &'a serde_json::Value, name: &str) -> Option<(&'static str, &'a str)> {
    SECTIONS.into_iter().find_map(|section| Some((section, settings[section][name].as_str()?)))
}

/// Whether a dependency such as `file:../sdk`, in the package in `folder`, has this protocol and leads to `target`.
pub(super) fn points_to(dependency: &str, protocol: &str, folder: &Path, target: &Path) -> bool {
    dependency.strip_prefix(protocol).is_some_and(|path| leads_to(folder, path, target))
}

/// Sets `name` in a top-level object. A new name goes where package managers, which sort the names, would put it.
pub(super) fn set(manifest: &mut Manifest, section: &str, name: &str, text: &str) -> Result<()> {
    let root = CstRootNode::parse(&manifest.text, &ParseOptions::default()).map_err(|error| manifest.invalid(error))?;
    let Some(entries) = root.object_value().and_then(|object| object.object_value_or_create(section)) else {
        return Err(manifest.invalid(format_args!("`{section}` is not an object")));
    };
    let value = CstInputValue::String(text.to_owned());
    if let Some(entry) = entries.get(name) {
        entry.set_value(value);
        manifest.record(format!("changed \"{name}\" to \"{text}\" in {section}"));
    } else {
        let names = entries.properties().into_iter().filter_map(|entry| entry.decoded_name());
        entries.insert(names.take_while(|other| other.as_str() < name).count(), name, value);
        manifest.record(format!("added \"{name}\": \"{text}\" to {section}"));
    }
    manifest.text = root.to_string();
    Ok(())
}

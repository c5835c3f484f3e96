//! Lays out the JSON document: a header, then each resource and each type on a line of its own.

use crdsmith_emit::{MARK, Release};
use serde_json::{Value, json};

// The sections that a fragment may belong to.
pub(crate) const HEADER: &str = "header";
pub(crate) const RESOURCES: &str = "resources";
pub(crate) const TYPES: &str = "types";

/// Joins the emitter's fragments, each given with its section, into the schema. Fragments of one section keep their
/// order, so those of the root come first, and then those of each module.
pub fn assemble(fragments: Vec<(String, String)>) -> String {
    let (header, entries): (Vec<_>, Vec<_>) = fragments.into_iter().partition(|(section, _)| section == HEADER);
    let (resources, types): (Vec<_>, Vec<_>) = entries.into_iter().partition(|(section, _)| section == RESOURCES);

    let mut text = String::from("{\n");
    text.extend(header.into_iter().map(|(_, lines)| lines));
    push_section(&mut text, RESOURCES, resources);
    text.push_str(",\n");
    push_section(&mut text, TYPES, types);
    text.push_str("\n}\n");
    text
}

/// The lines that describe the package. The first holds the mark of a generated file.
pub(crate) fn header(release: &Release) -> String {
    let properties = [
        ("attribution", json!(MARK)),
        ("name", json!("crds")),
        ("version", json!(release.version)),
        ("description", json!(release.description())),
        ("license", json!(release.license)),
        ("repository", json!(release.repository)),
        ("allowedPackageNames", json!(["kubernetes"])),
    ];
    let present = properties.iter().filter(|(_, value)| !value.is_null());
    present.map(|(key, value)| format!("  \"{key}\": {value},\n")).collect()
}

/// The line of one resource or type.
pub(crate) fn entry(token: &str, declaration: &Value) -> String {
    format!("    {}: {declaration}", Value::from(token))
}

fn push_section(text: &mut String, key: &str, entries: Vec<(String, String)>) {
    text.extend(["  \"", key, "\": {"]);
    for (index, (_, entry)) in entries.into_iter().enumerate() {
        text.push_str(if index == 0 { "\n" } else { ",\n" });
        text.push_str(&entry);
    }
    text.push_str("\n  }");
}

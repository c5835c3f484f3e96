//! Merges the rustdoc JSON of several crates, so that they look like one crate.
//!
//! cargo-semver-checks does not follow `pub use other_crate::Item`. It would miss a break in a re-exported type, and
//! would report a type that moved to another crate as removed. After the merge, each such `use` points at the item's
//! full definition. Items that the main crate does not re-export have no public path, so they are not checked.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::{Map, Value};

/// Every file numbers its items and crates from 0. The numbers of the nth file are shifted by n times this much.
const IDS_PER_FILE: u64 = 1_000_000;
/// The `crate_id` of the crate that a file describes.
const LOCAL_CRATE: u64 = 0;

/// The JSON of the crate `name`, with the items of those dependencies that also have a file in `doc_folder`.
pub fn with_dependencies_inlined(doc_folder: &Path, name: &str) -> Result<Value> {
    let file_of = |name: &str| doc_folder.join(format!("{name}.json"));
    let main = read(&file_of(name))?;
    let mut dependencies = Vec::new();
    for (_, dependency) in entries(&main["external_crates"]) {
        let file = file_of(dependency["name"].as_str().unwrap_or_default());
        if file.exists() {
            dependencies.push(read(&file)?);
        }
    }
    merge(&[vec![main], dependencies].concat())
}

fn read(file: &Path) -> Result<Value> {
    let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    Ok(serde_json::from_slice(&bytes)?)
}

/// The first of `crates` is the main crate.
fn merge(crates: &[Value]) -> Result<Value> {
    let offsets = (0..).map(|position| position * IDS_PER_FILE);
    let crates: Vec<(&Value, u64)> = crates.iter().zip(offsets).collect();

    // Files agree on the path and kind of an item, though not on its id.
    let identity = |summary: &Value| format!("{} {}", summary["kind"], summary["path"]);
    let mut definitions = HashMap::new();
    for (file, offset) in &crates {
        for (id, summary) in entries(&file["paths"]).filter(|(_, summary)| summary["crate_id"] == LOCAL_CRATE) {
            definitions.insert(identity(summary), id.parse::<u64>()? + offset);
        }
    }

    let (mut index, mut paths, mut external_crates) = (Map::new(), Map::new(), Map::new());
    for (file, offset) in &crates {
        let shifted_key = |id: &str| anyhow::Ok((id.parse::<u64>()? + offset).to_string());
        let merged_id = |id: u64| {
            let summary = &file["paths"][id.to_string()];
            let definition = definitions.get(&identity(summary)).filter(|_| summary["crate_id"] != LOCAL_CRATE);
            definition.copied().unwrap_or(id + offset)
        };
        let merged_crate_id = |id: u64| if id == LOCAL_CRATE { id } else { id + offset };

        for (id, item) in entries(&file["index"]) {
            let mut item = item.clone();
            replace_numbers(&mut item["id"], &|id| id + offset);
            replace_numbers(&mut item["crate_id"], &merged_crate_id);
            // Within these fields, every number is the id of an item.
            for field in ["inner", "links", "visibility"] {
                replace_numbers(&mut item[field], &merged_id);
            }
            index.insert(shifted_key(id)?, item);
        }
        for (id, summary) in entries(&file["paths"]) {
            let mut summary = summary.clone();
            replace_numbers(&mut summary["crate_id"], &merged_crate_id);
            paths.insert(shifted_key(id)?, summary);
        }
        for (id, external_crate) in entries(&file["external_crates"]) {
            external_crates.insert(shifted_key(id)?, external_crate.clone());
        }
    }

    let (main, _) = crates.first().context("there is no crate to merge")?;
    let mut merged = Value::clone(main);
    merged["index"] = index.into();
    merged["paths"] = paths.into();
    merged["external_crates"] = external_crates.into();
    Ok(merged)
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn replace_numbers(value: &mut Value, replace: &dyn Fn(u64) -> u64) {
    if let Some(number) = value.as_u64() {
        *value = replace(number).into();
    } else if let Some(items) = value.as_array_mut() {
        items.iter_mut().for_each(|item| replace_numbers(item, replace));
    } else if let Some(fields) = value.as_object_mut() {
        fields.values_mut().for_each(|field| replace_numbers(field, replace));
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_re_export_leads_to_the_definition_and_its_fields() {
        let engine = json!({
            "index": { "1": { "id": 1, "crate_id": 0, "inner": { "use": { "id": 2 } } } },
            "paths": { "2": { "crate_id": 7, "kind": "struct", "path": ["go", "Go"] } },
        });
        let go = json!({
            "index": {
                "1": { "id": 1, "crate_id": 0, "name": "Go", "inner": { "struct": { "fields": [2] } } },
                "2": { "id": 2, "crate_id": 0, "name": "import_path" },
            },
            "paths": { "1": { "crate_id": 0, "kind": "struct", "path": ["go", "Go"] } },
        });
        let merged = merge(&[engine, go]).unwrap();
        let item = |id: &Value| &merged["index"][id.to_string()];
        let definition = item(&merged["index"]["1"]["inner"]["use"]["id"]);
        assert_eq!(definition["name"], "Go");
        assert_eq!(item(&definition["inner"]["struct"]["fields"][0])["name"], "import_path");
    }
}

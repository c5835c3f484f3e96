//! Generates `crdsmith.schema.json` from the options structs, and tests that the committed file is up to date.

use std::{env, fs};

use serde_json::{Value, json};

use super::package::default_options;
use crate::registry::{self, Key, PACKAGE_KEYS, SOURCE_KEYS, Table};

#[test]
fn the_committed_json_schema_is_that_of_the_options_structs() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/crdsmith.schema.json");
    let generated = format!("{:#}\n", config_schema());
    if env::var_os("UPDATE_CONFIG_SCHEMA").is_some() {
        fs::write(path, &generated).unwrap();
    }
    let committed = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(committed == generated, "run `UPDATE_CONFIG_SCHEMA=1 cargo test --package crdsmith-engine --lib`");
}

fn config_schema() -> Value {
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "crdsmith.toml",
        "description": "The packages that `crdsmith regen` generates. Paths start from this file's folder, and \
                        {package} in a value stands for the package's name.",
        "type": "object",
        "additionalProperties": false,
        "properties": {
            "required-version": {
                "description": "The version of crdsmith that may use this config, such as 0.1.0, or a range such as \
                                >=0.1, <0.3. Any other version stops with an error.",
                "type": "string",
            },
            "defaults": { "$ref": "#/definitions/package" },
            "package": {
                "description": "Packages, by name.",
                "type": "object",
                "additionalProperties": { "$ref": "#/definitions/package" },
            },
        },
        "definitions": { "package": package_schema(), "source": source_schema() },
    })
}

fn package_schema() -> Value {
    let sources =
        json!({ "description": "Where the CRDs are.", "type": "array", "items": { "$ref": "#/definitions/source" } });
    let mut keys = Table::from_iter([("sources".into(), sources)]);
    keys.extend(properties(&PACKAGE_KEYS, &Table::new()));
    for language in registry::languages() {
        let description =
            format!("Generate {}. `true` takes the defaults, and `false` opts out of them.", language.title);
        let schema = json!({
            "description": description,
            "type": ["boolean", "object"],
            "additionalProperties": false,
            "properties": properties(&language.keys, &default_options(language)),
        });
        keys.insert(language.key.into(), schema);
    }
    json!({
        "description": "A set of CRDs and the SDKs to generate from them. Under [defaults], the keys hold for every \
                        package that does not set them.",
        "type": "object",
        "additionalProperties": false,
        "properties": keys,
    })
}

fn source_schema() -> Value {
    let mut keys = Table::from_iter([("source".into(), json!({ "description": "The source.", "type": "string" }))]);
    keys.extend(properties(&SOURCE_KEYS, &Table::new()));
    json!({
        "description": "A file, folder, glob or URL, or git+URL#REF:PATH, github:OWNER/REPO@REF:PATH, \
                        helm:CHART@VERSION, kustomize:DIR or cluster:CONTEXT. A table adds options.",
        "type": ["string", "object"],
        "required": ["source"],
        "additionalProperties": false,
        "properties": keys,
    })
}

/// `config_defaults` holds the defaults that differ from those of the struct.
fn properties(keys: &[Key], config_defaults: &Table) -> Table {
    let mut properties = Table::new();
    for key in keys {
        let description = match config_defaults.get(&key.name).and_then(Value::as_str).or(key.default.as_deref()) {
            Some(default) => format!("{} By default, {default}.", key.help),
            None => key.help.clone(),
        };
        let mut schema = Table::from_iter([("description".into(), description.into())]);
        schema.extend(key.value_schema.clone());
        properties.insert(key.name.clone(), schema.into());
    }
    properties
}

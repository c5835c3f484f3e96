//! Checks that every key in the release's config schema is still in the schema, and is still accepted in a config.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::binaries::Binaries;
use super::ensure_no_problems;
use super::project::{Project, crd, first_error_line};

/// In the path of a key, the step into an item of a list.
const ITEM: &str = "[]";
/// In the path of a key, a name that the user chooses, such as a package's.
const ANY_NAME: &str = "sample";

/// A key that takes text is tried with the first of these values that the release accepts.
const SAMPLE_TEXTS: [&str; 6] = ["{package}", "crd.yaml", "4.23.0", "*", "key=value", "https://example.com/sample"];
/// Some keys of a source suit only one kind of source. Every run is offline, so nothing is fetched.
const SAMPLE_SOURCES: [&str; 3] = ["crd.yaml", "helm:chart", "https://example.com/crd.yaml"];
/// The second command reads the whole config but skips the package with the key, for sources that cannot be fetched.
const COMMANDS: [&str; 2] = ["regen --offline --no-cache", "regen --offline --no-cache other"];

/// A key with one of the values that its schema allows.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Setting {
    path: Vec<String>,
    value: SettingValue,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum SettingValue {
    Bool(bool),
    Choice(String),
    AnyText,
}

pub fn check(binaries: &Binaries) -> Result<String> {
    let (released, current) = (binaries.released()?, binaries.current()?);
    let (released_settings, current_settings) = (settings_of(&released)?, settings_of(&current)?);
    ensure!(!released_settings.is_empty(), "no key was found in the release's schema");

    let mut problems = Vec::new();
    for setting in &released_settings {
        let key = setting.path.join(".");
        if !current_settings.contains(setting) {
            problems.push(format!("{key}: the schema lacks the key, or one of its released values"));
        }
        let working = working_config(&released, setting)?;
        let (config, command) = working.with_context(|| format!("the release accepts no sample value for {key}"))?;
        if let Some(error) = refusal(&current, &config, command)? {
            problems.push(format!("{key}: {error}"));
        }
    }
    ensure_no_problems(&problems)?;
    let keys: BTreeSet<_> = released_settings.iter().map(|setting| &setting.path).collect();
    Ok(format!("{} keys are in the schema and are accepted", keys.len()))
}

fn settings_of(binary: &Path) -> Result<BTreeSet<Setting>> {
    let schema = serde_json::from_str(&Project::new()?.stdout(binary, "config-schema")?)?;
    let mut settings = BTreeSet::new();
    collect_settings(&schema, &schema, &[], &mut settings);
    Ok(settings)
}

fn collect_settings(root: &Value, node: &Value, path: &[String], settings: &mut BTreeSet<Setting>) {
    let referenced = node["$ref"].as_str().and_then(|reference| root.pointer(reference.trim_start_matches('#')));
    let branches = ["anyOf", "oneOf", "allOf"].into_iter().flat_map(|keyword| list(&node[keyword]));
    for branch in branches.chain(referenced) {
        collect_settings(root, branch, path, settings);
    }

    let properties = node["properties"].as_object().into_iter().flatten();
    let mut children: Vec<_> = properties.map(|(name, child)| (name.as_str(), child)).collect();
    children.extend([(ITEM, &node["items"]), (ANY_NAME, &node["additionalProperties"])]);
    for (step, child) in children.into_iter().filter(|(_, child)| child.is_object()) {
        collect_settings(root, child, &[path, &[step.to_owned()]].concat(), settings);
    }

    let has_type = |name: &str| node["type"] == name || list(&node["type"]).iter().any(|item| item == name);
    let choices = list(&node["enum"]).iter().chain([&node["const"]]).filter_map(Value::as_str);
    let mut values: Vec<_> = choices.map(|choice| SettingValue::Choice(choice.to_owned())).collect();
    if values.is_empty() && has_type("string") {
        values.push(SettingValue::AnyText);
    }
    if has_type("boolean") {
        values.extend([SettingValue::Bool(true), SettingValue::Bool(false)]);
    }
    settings.extend(values.into_iter().map(|value| Setting { path: path.to_vec(), value }));
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map(Vec::as_slice).unwrap_or_default()
}

/// A config with this setting, and a command that the release runs successfully on that config.
fn working_config(released: &Path, setting: &Setting) -> Result<Option<(String, &'static str)>> {
    let values = match &setting.value {
        SettingValue::Bool(value) => vec![json!(value)],
        SettingValue::Choice(value) => vec![json!(value)],
        SettingValue::AnyText => SAMPLE_TEXTS.map(Value::from).to_vec(),
    };
    let is_in_source = setting.path.iter().any(|step| step == "sources");
    let sources = if is_in_source { &SAMPLE_SOURCES[..] } else { &SAMPLE_SOURCES[..1] };
    for command in COMMANDS {
        for source in sources {
            for value in &values {
                let config = config_with(&setting.path, value, source)?;
                if refusal(released, &config, command)?.is_none() {
                    return Ok(Some((config, command)));
                }
            }
        }
    }
    Ok(None)
}

/// A small config, with `value` at `path`.
fn config_with(path: &[String], value: &Value, source: &str) -> Result<String> {
    let mut config = json!({
        "defaults": { "sources": [{ "source": source }] },
        "package": {
            ANY_NAME: { "sources": [{ "source": source }], "nodejs": true, "python": true },
            "other": { "sources": ["crd.yaml"], "nodejs": true },
        },
    });
    let mut place = &mut config;
    for step in path {
        if step == ITEM {
            if !place.is_array() {
                *place = json!([null]);
            }
            place = &mut place[0];
        } else {
            if !place.is_object() {
                *place = json!({});
            }
            place = &mut place[step];
        }
    }
    *place = value.clone();
    Ok(toml_edit::ser::to_string(&config)?)
}

/// The error message, if the command fails in a new project with this config.
fn refusal(binary: &Path, config: &str, command: &str) -> Result<Option<String>> {
    let project = Project::new()?;
    project.write("crd.yaml", &crd("Ant", "size"))?;
    project.write("crdsmith.toml", config)?;
    let output = project.run(binary, command.split(' '))?;
    Ok((!output.status.success()).then(|| first_error_line(&output)))
}

//! Checks what scripts rely on: exit codes, and the keys of JSON output. New keys and new wording are allowed.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::binaries::Binaries;
use super::ensure_no_problems;
use super::project::{GIT_SOURCE, Project, crd};

/// The session must make the release print every type of object.
const OBJECT_TYPES: [&str; 6] = ["diagnostic", "drift", "pin", "change", "definition", "summary"];
/// Keys whose values scripts match on, so that the values must stay too.
const FIXED_VALUES: [&str; 5] = ["type", "severity", "kind", "impact", "success"];

/// What one command gave.
struct Outcome {
    arguments: String,
    exit_code: Option<i32>,
    /// Statements about the JSON output, such as `diagnostic.location.line is a number`.
    facts: BTreeSet<String>,
}

pub fn check(binaries: &Binaries) -> Result<String> {
    let (released, current) = (session(&binaries.released()?)?, session(&binaries.current()?)?);
    let all_facts: BTreeSet<_> = released.iter().flat_map(|outcome| &outcome.facts).collect();
    for name in OBJECT_TYPES {
        ensure!(all_facts.contains(&format!("{name} has the key type")), "the release printed no `{name}` object");
    }

    let mut problems = Vec::new();
    for (before, after) in released.iter().zip(&current) {
        let arguments = &before.arguments;
        if before.exit_code != after.exit_code {
            problems.push(format!("`{arguments}`: the exit code was {:?}, is {:?}", before.exit_code, after.exit_code));
        }
        let lost_facts = before.facts.difference(&after.facts);
        problems.extend(lost_facts.map(|fact| format!("`{arguments}`: no longer true: {fact}")));
    }
    ensure_no_problems(&problems)?;
    Ok(format!("{} commands keep their exit codes and their JSON keys", released.len()))
}

/// Runs a series of commands, good and bad, in a new project.
fn session(binary: &Path) -> Result<Vec<Outcome>> {
    let project = Project::new()?;
    project.write("ant.yaml", &crd("Ant", "size"))?;
    project.write("renamed-field.yaml", &crd("Ant", "length"))?;
    project.write("bad-type.yaml", &crd("Bee", "size").replace("type: string", "type: [1]"))?;
    project.write("bad-syntax.yaml", "kind: [CustomResourceDefinition\n")?;
    project.write("occupied/notes.txt", "A user's file.\n")?;
    project.publish(&crd("Cat", "size"))?;

    let mut outcomes = Vec::new();
    let mut run_all = |commands: &[&str]| -> Result<()> {
        for arguments in commands {
            outcomes.push(run(&project, binary, arguments)?);
        }
        Ok(())
    };
    run_all(&[
        "--format json --nodejsPath sdk ant.yaml --check",
        "--format json --nodejsPath sdk ant.yaml",
        "--format json --nodejsPath sdk ant.yaml --check",
        "--format json --nodejsPath sdk renamed-field.yaml --check --no-patch",
        "--format json --nodejsPath sdk ant.yaml renamed-field.yaml",
        "--format json --nodejsPath sdk ant.yaml bad-type.yaml",
        "--format json --nodejsPath sdk ant.yaml bad-syntax.yaml",
        "--format json --nodejsPath sdk ant.yaml bad-syntax.yaml --keep-going",
        "--format json --nodejsPath sdk missing.yaml",
        "--format json --nodejsPath occupied ant.yaml",
        "list --format json ant.yaml",
        "list --format json missing.yaml",
        "diff --format json ant.yaml ant.yaml",
        "diff --format json ant.yaml renamed-field.yaml",
        "diff --format json ant.yaml bad-syntax.yaml",
        "regen --format json",
        "ant.yaml",
        "--nodejs",
        "--nodejs --no-such-flag ant.yaml",
        "--nodejs --version not-a-version ant.yaml",
        "version",
        "config-schema",
        "man pages",
        "completions bash",
        "completions elvish",
        "completions fish",
        "completions powershell",
        "completions zsh",
        // The help does not show this alias.
        "completion bash",
    ])?;

    fs::remove_dir_all(project.path("sdk"))?;
    project.write("crdsmith.toml", &format!("[package.cats]\nsources = ['{GIT_SOURCE}']\nnodejs = true\n"))?;
    run_all(&["regen --format json --check", "regen --format json", "regen --format json no-such-package", "init"])?;
    project.publish(&crd("Cat", "length"))?;
    run_all(&["update --format json", "add ants ant.yaml --python", "cache clean --format json"])?;
    project.write("crdsmith.toml", "[package.cats]\nno-such-key = true\n")?;
    run_all(&["regen --format json"])?;
    Ok(outcomes)
}

fn run(project: &Project, binary: &Path, arguments: &str) -> Result<Outcome> {
    let output = project.run(binary, arguments.split(' '))?;
    let mut facts = BTreeSet::new();
    if arguments.contains("--format json") {
        let mut last_type = None;
        for line in String::from_utf8(output.stdout)?.lines() {
            let object: Value = serde_json::from_str(line).with_context(|| format!("`{arguments}` printed {line}"))?;
            let object_type = object["type"].as_str().unwrap_or_default();
            collect_facts(object_type, &object, &mut facts);
            last_type = Some(object_type.to_owned());
        }
        facts.extend(last_type.map(|name| format!("the last object is a {name}")));
    }
    Ok(Outcome { arguments: arguments.to_owned(), exit_code: output.status.code(), facts })
}

fn collect_facts(path: &str, value: &Value, facts: &mut BTreeSet<String>) {
    let json_type = match value {
        // `null` means "not known", and a later version may know.
        Value::Null => return,
        Value::Bool(_) => "a boolean",
        Value::Number(_) => "a number",
        Value::String(_) => "a string",
        Value::Array(_) => "an array",
        Value::Object(_) => "an object",
    };
    facts.insert(format!("{path} is {json_type}"));
    for (key, child) in value.as_object().into_iter().flatten() {
        facts.insert(format!("{path} has the key {key}"));
        if FIXED_VALUES.contains(&key.as_str()) {
            facts.insert(format!("{path}.{key} is {child}"));
        }
        collect_facts(&format!("{path}.{key}"), child, facts);
    }
}

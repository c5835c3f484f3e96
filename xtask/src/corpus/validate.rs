//! Holds `crdsmith validate` against a real API server's verdicts. These checks run the binary, so that xtask itself
//! does not depend on `crdsmith-validate`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{Corpus, names_in};
use crate::shell::{build_binary, command, target};

/// The JSON output of one run.
pub struct Validated {
    pub diagnostics: Vec<Value>,
    pub summary: Value,
}

impl Validated {
    pub fn run(manifests: &Path, crds: Option<&Path>) -> Result<Self> {
        let mut crdsmith = command(target().join("debug/crdsmith"));
        crdsmith.args(["validate", "--format", "json", "--no-cache"]).arg(manifests);
        // Outside this repository, no `crdsmith.toml` is found.
        crdsmith.current_dir(std::env::temp_dir()).args(crds.into_iter().flat_map(|crds| [Path::new("--crds"), crds]));
        let output = crdsmith.output()?;
        let lines = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
        let mut diagnostics = lines.collect::<Result<Vec<Value>, _>>()?;
        let summary = diagnostics.pop().with_context(|| String::from_utf8_lossy(&output.stderr).into_owned())?;
        Ok(Self { diagnostics, summary })
    }

    pub fn errors(&self) -> impl Iterator<Item = &Value> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic["severity"] == "error")
    }
}

/// The lines of `corpus/verdicts/NAME.jsonl`, each with `valid`, `why` and `object`.
pub fn read_verdicts(corpus: &Path, name: &str) -> Result<Vec<Value>> {
    let text = fs::read_to_string(corpus.join(format!("corpus/verdicts/{name}.jsonl")))?;
    Ok(text.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}

/// No valid object may be refused, and 99% of the invalid objects must be refused at a property that the server names.
pub fn verdicts(corpus: &Corpus) -> Result<String> {
    build_binary()?;
    let (mut valid, mut invalid, mut unchecked) = (0, 0, 0);
    let (mut wrongly_refused, mut missed) = (Vec::new(), Vec::new());
    for file in names_in(&corpus.dir.join("corpus/verdicts"))? {
        let Some(name) = file.strip_suffix(".jsonl") else { continue };
        let verdicts = read_verdicts(&corpus.dir, name)?;
        // With one object on each line, a diagnostic's line says which object it is about.
        let objects = tempfile::Builder::new().suffix(".json").tempfile()?;
        fs::write(&objects, verdicts.iter().map(|verdict| format!("{}\n", verdict["object"])).collect::<String>())?;
        let validated =
            Validated::run(objects.path(), Some(&corpus.dir.join(format!("corpus/operators/{name}/crds"))))?;
        let summary = &validated.summary;
        ensure!(summary["objects"] == verdicts.len() && summary["unchecked_objects"] == 0, "{name}: {summary}");
        let elsewhere = validated.errors().find(|error| error["object"].is_null());
        ensure!(elsewhere.is_none(), "{name} has an error that is about no object: {elsewhere:?}");
        unchecked += summary["unchecked_rules"].as_u64().unwrap_or_default();

        for (line, verdict) in (1..).zip(&verdicts) {
            let errors: Vec<_> = validated.errors().filter(|error| error["location"]["line"] == line).collect();
            let why = verdict["why"].as_str().unwrap_or_default();
            let found =
                || Vec::from_iter(errors.iter().map(|error| format!("{}: {}", error["property"], error["message"])));
            if verdict["valid"] == true {
                valid += 1;
                wrongly_refused.extend((!errors.is_empty()).then(|| format!("{file}:{line} is valid: {:?}", found())));
            } else {
                invalid += 1;
                let agrees = errors.iter().any(|error| names_property(why, error["property"].as_str()));
                missed.extend((!agrees).then(|| format!("{file}:{line} has {:?}, but the server says {why}", found())));
            }
        }
    }
    let verdict = format!(
        "{} of {valid} valid objects refused; {} of {invalid} invalid objects refused at the same property; \
         {unchecked} rules not checked",
        wrongly_refused.len(),
        invalid - missed.len(),
    );
    wrongly_refused.iter().chain(&missed).for_each(|disagreement| println!("     {disagreement}"));
    ensure!(valid > 0 && wrongly_refused.is_empty() && missed.len() * 100 <= invalid, verdict);
    Ok(verdict)
}

/// Whether the server's message names exactly this property. The server writes a key of a map as `.key` or as `[key]`.
fn names_property(message: &str, property: Option<&str>) -> bool {
    let Some(property) = property else { return message.contains("<nil>: Invalid value: \"") };
    let without_brackets = |text: &str| text.replace('[', ".").replace(']', "");
    let (message, property) = (without_brackets(message), without_brackets(property));
    let forms = [(" ", ":"), (" .", ":"), (" ..", ":"), ("\"", "\"")];
    forms.iter().any(|(before, after)| message.contains(&format!("{before}{property}{after}")))
}

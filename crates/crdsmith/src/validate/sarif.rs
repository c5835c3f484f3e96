//! Diagnostics in SARIF 2.1.0, the format that GitHub's code scanning and many editors read.

use std::path::Path;

use crdsmith_diagnostic::codes::{self, Explained};
use crdsmith_diagnostic::{Diagnostic, Location};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

pub fn log(diagnostics: &[Diagnostic]) -> Value {
    let all_codes = codes::AREAS.iter().flat_map(|(_, codes)| *codes);
    let used_codes =
        all_codes.filter(|explained| diagnostics.iter().any(|diagnostic| diagnostic.code == explained.code));
    let driver = json!({
        "name": "crdsmith",
        "version": env!("CARGO_PKG_VERSION"),
        "rules": Value::from_iter(used_codes.map(rule)),
    });
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{ "tool": { "driver": driver }, "results": Value::from_iter(diagnostics.iter().map(result)) }],
    })
}

fn rule(Explained { code, explanation }: &Explained) -> Value {
    let explanation = explanation.concat();
    let text = explanation.trim();
    let first_sentence = text.split_inclusive(". ").next().unwrap_or(text).trim_end();
    json!({
        "id": code,
        "shortDescription": { "text": first_sentence },
        "fullDescription": { "text": text },
        "help": { "text": text },
    })
}

fn result(diagnostic: &Diagnostic) -> Value {
    let owner = diagnostic.object.as_deref().or(diagnostic.crd.as_deref());
    let parts = [owner, diagnostic.property.as_deref(), Some(&diagnostic.message)];
    let text = format!("{}\nhelp: {}", parts.into_iter().flatten().collect::<Vec<_>>().join(": "), diagnostic.help);
    json!({
        "ruleId": diagnostic.code,
        "level": diagnostic.severity,
        // In a message, `[text](target)` would be a link.
        "message": { "text": text.replace("](", "] (") },
        "locations": Value::from_iter(diagnostic.location.iter().map(location)),
    })
}

/// The column is left out, since SARIF counts it in characters and a diagnostic in bytes.
fn location(location: &Location) -> Value {
    let region = json!({ "startLine": location.line.unwrap_or(1) });
    json!({ "physicalLocation": { "artifactLocation": { "uri": uri(&location.file) }, "region": region } })
}

/// A relative path stays relative, which is how a service finds the file in a repository.
fn uri(file: &str) -> String {
    if file.starts_with("https://") || file.starts_with("http://") {
        return file.to_owned();
    }
    let with_slashes = file.replace(std::path::MAIN_SEPARATOR, "/");
    let escaped = utf8_percent_encode(with_slashes.trim_start_matches("./"), ESCAPED).to_string();
    if Path::new(file).is_absolute() { format!("file:///{}", escaped.trim_start_matches('/')) } else { escaped }
}

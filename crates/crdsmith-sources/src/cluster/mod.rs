//! `cluster:` sources.
//!
//! A snapshot of a cluster has a line for each CRD and a line for the OpenAPI document: a name, a tab, and JSON.
//! Each line becomes an input of its own, so a large cluster passes no limit and is parsed on all cores.

mod crds;
mod kubectl;
mod openapi;

use std::io::{self, Write};

pub(crate) use kubectl::identity;
use serde_json::Value;
use sha2::{Digest, Sha256};

use self::crds::Crd;
use self::kubectl::Kubectl;
use crate::Files;
use crate::download::{Download, format_digest};
use crate::error::{Result, read_error};
use crate::tool::Deadline;

/// The items of a list do not state their own kind.
const TYPE_FIELDS: &str = r#""apiVersion":"apiextensions.k8s.io/v1","kind":"CustomResourceDefinition""#;

/// Reads a cluster's CRDs and, unless `only_crds` is set, its OpenAPI document.
pub(crate) fn snapshot(context: &str, only_crds: bool, deadline: Deadline) -> Result<Download> {
    let kubectl = Kubectl::new(context, deadline)?;
    let crds = crds::list(&kubectl)?;
    let document = if only_crds { None } else { Some(openapi::built_in_kinds(&kubectl, &crds)?) };
    let digest = digest(&crds, document.as_ref()).map_err(|cause| read_error(&cause))?;

    // A string that grows while it is filled would need twice the memory.
    let document = document.map(|document| format!("openapi/v2\t{document}\n")).unwrap_or_default();
    let line_length = |crd: &Crd| crd.name.len() + TYPE_FIELDS.len() + crd.json.len() + "\t,\n".len();
    let mut lines = String::with_capacity(crds.iter().map(line_length).sum::<usize>() + document.len());
    for Crd { name, json, .. } in crds {
        let fields = json.strip_prefix('{').unwrap_or(&json);
        lines += &format!("{}\t{{{TYPE_FIELDS},{fields}\n", name.escape_debug());
    }
    lines += &document;
    Ok(Download { bytes: lines.into_bytes(), digest, version: None })
}

/// Splits a snapshot into its named documents.
pub(crate) fn documents(snapshot: &[u8]) -> Files {
    let lines = str::from_utf8(snapshot).unwrap_or_default().lines();
    lines.filter_map(|line| line.split_once('\t')).map(|(name, json)| (name.to_owned(), json.into())).collect()
}

/// The digest that pins a cluster. Existing locks depend on the exact text that is hashed: an indented
/// `CustomResourceDefinitionList`, then `---` and the indented OpenAPI document. That text is never held whole.
fn digest(crds: &[Crd], document: Option<&Value>) -> io::Result<String> {
    let mut hasher = Sha256::new();
    hasher.update("{\n  \"apiVersion\": \"apiextensions.k8s.io/v1\",\n  \"items\": [");
    let mut text = Vec::new();
    for (index, crd) in crds.iter().enumerate() {
        text.clear();
        text.write_all(if index == 0 { b"\n" } else { b",\n" })?;
        serde_json::to_writer_pretty(&mut text, &crd.pinned_part()?)?;
        for line in text.split_inclusive(|&byte| byte == b'\n') {
            hasher.update(line);
            if line.ends_with(b"\n") {
                hasher.update("    ");
            }
        }
    }
    hasher.update(if crds.is_empty() { "]" } else { "\n  ]" });
    hasher.update(",\n  \"kind\": \"CustomResourceDefinitionList\"\n}\n");
    if let Some(document) = document {
        hasher.update(format!("---\n{document:#}\n"));
    }
    Ok(format_digest(&hasher.finalize()))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_digest_is_that_of_the_whole_indented_text() {
        let item = |name: &str| json!({ "metadata": { "name": name }, "spec": { "a": [], "b": [{ "c": "1\n2" }] } });
        let document = json!({ "swagger": "2.0" });
        for items in [vec![], vec![item("a")], vec![item("a"), item("b")]] {
            let list = json!({ "apiVersion": "apiextensions.k8s.io/v1", "items": items, "kind": "CustomResourceDefinitionList" });
            let expected = Download::new(format!("{list:#}\n---\n{document:#}\n").into(), None).digest;
            let crds: Vec<Crd> = items.into_iter().map(Crd::from).collect();
            assert_eq!(digest(&crds, Some(&document)).unwrap(), expected);
        }
    }
}

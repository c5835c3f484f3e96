//! Holds `crdsmith validate` against a real API server on the CRDs of the catalog.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};

use super::Corpus;
use super::api_server::ApiServer;
use super::validate::Validated;
use crate::shell::build_binary;

/// A real server must also refuse each file of the catalog that crdsmith refuses.
pub fn catalog(corpus: &Corpus) -> Result<String> {
    build_binary()?;
    let validated = Validated::run(&corpus.catalog()?.crds, None)?;
    let refused: BTreeSet<_> = validated.errors().filter_map(|error| error["location"]["file"].as_str()).collect();
    let mut reasons = BTreeMap::<_, usize>::new();
    validated
        .errors()
        .for_each(|error| *reasons.entry(error["message"].as_str().unwrap_or_default()).or_default() += 1);
    reasons.iter().for_each(|(message, count)| println!("     {count} × {message}"));
    let total = validated.summary["objects"].as_u64().filter(|total| *total > 0).context("no CRD was read")?;
    if !refused.is_empty() {
        let cluster = ApiServer::start(&corpus.dir)?;
        let mut create = cluster.kubectl(&["create", "--dry-run=server", "--output=name"]);
        let output = create.args(refused.iter().map(|file| format!("--filename={file}"))).output()?;
        let (accepted, complaints) = (String::from_utf8(output.stdout)?, String::from_utf8(output.stderr)?);
        ensure!(accepted.is_empty(), "crdsmith refuses what the server accepts:\n{accepted}");
        ensure!(
            complaints.contains("is invalid") || complaints.contains("unknown field"),
            "kubectl failed: {complaints}"
        );
    }
    Ok(format!("{} of {total} CRDs refused, each by the server too", refused.len()))
}

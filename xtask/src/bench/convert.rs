//! Converts one object against the whole folder of CRDs, with a warm cache.

use std::process::Command;
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result};
use crdsmith_benches::Catalog;
use serde_json::json;

use super::Target::AtMost;
use super::{ALL_LANGUAGES, Session, ratio};
use crate::cost::Cost;

/// The object is of the Kind whose CRD the other benchmarks edit.
pub fn one_object(session: &mut Session, catalog: &Catalog) -> Result<()> {
    let parsed = crdsmith_schema::parse(&catalog.edited_file()?.1);
    let gvk = &parsed.definitions.first().context("the edited file has no CRD")?.definition.gvk;
    let api_version = format!("{}/{}", gvk.group, gvk.version);
    let object = json!({ "apiVersion": api_version, "kind": &*gvk.kind, "metadata": { "name": "sample" } });
    let manifest = catalog.sources().with_file_name("object.json");
    fs::write(&manifest, object.to_string())?;

    let languages = &ALL_LANGUAGES[..1];
    let generate = || session.run(&catalog.sources(), &catalog.output(), languages, &[]);
    let convert = || {
        let mut crdsmith = Command::new(&session.binary);
        crdsmith.args(["convert", "--quiet", "--force", "--language", languages[0]]).arg(&manifest);
        crdsmith.arg("--out").arg(manifest.with_extension("ts")).arg("--crds").arg(catalog.sources());
        Cost::of(crdsmith.arg("--cache-dir").arg(catalog.output().with_file_name("cache")))
    };
    session.cold(catalog, languages, &[])?;
    // The cache trusts the files that were just written only from the next run on.
    thread::sleep(Duration::from_millis(100));
    generate()?;
    convert()?;
    let [converted, unchanged] = Cost::medians(session.rounds, || Ok([convert()?, generate()?]))?;
    ratio(&format!("`convert` of one {} ÷ run with no change", gvk.kind), converted, unchanged, AtMost(2.0));
    Ok(())
}

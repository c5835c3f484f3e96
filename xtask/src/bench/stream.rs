//! Measures the peak memory of a run on one very long stream.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use crdsmith_benches::{Catalog, with_own_group};

use super::Target::AtMost;
use super::{Session, row};
use crate::cost::Cost;

pub fn memory(session: &mut Session, catalog: &Catalog) -> Result<()> {
    let megabytes = session.stream_megabytes;
    let stream = catalog.sources().with_file_name("stream.yaml");
    let files = write_stream(catalog, &stream, megabytes * 1_000_000)?;

    let list = || Cost::of(Command::new(&session.binary).args(["list", "--no-cache", "--quiet"]).arg(&stream));
    let generate = || {
        catalog.clean()?;
        session.run(&stream, &catalog.output(), &["nodejs"], &[])
    };
    let [listed, generated] = Cost::medians(session.rounds, || Ok([list()?, generate()?]))?;
    for (run, cost, target) in [("`list`", listed, 400.0), ("TypeScript", generated, 2000.0)] {
        let from = format!("{files} files joined, a run of {:.1} s", cost.seconds);
        row(&format!("peak memory in MB, {run} of a {megabytes} MB stream"), cost.megabytes, AtMost(target), &from);
    }
    Ok(())
}

/// Joins copies of the catalog's YAML files until the stream is long enough, and returns how many files that took.
/// Each copy has groups of its own, so that every definition must be kept.
fn write_stream(catalog: &Catalog, path: &Path, wanted_bytes: usize) -> Result<usize> {
    ensure!(!catalog.files.is_empty(), "the folder has no CRD");
    let mut stream = BufWriter::new(File::create(path)?);
    let (mut files, mut bytes) = (0, 0);
    while bytes < wanted_bytes {
        let (copy, (_, text)) = (files / catalog.files.len(), &catalog.files[files % catalog.files.len()]);
        stream.write_all(b"\n---\n")?;
        stream.write_all(&with_own_group(text, copy))?;
        files += 1;
        bytes += text.len();
    }
    stream.flush()?;
    Ok(files)
}

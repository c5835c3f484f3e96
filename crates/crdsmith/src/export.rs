//! `crdsmith export`: prints the CRDs of the config's packages, or writes a file for each.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use crdsmith_diagnostic::codes;
use crdsmith_engine::Diagnostic;
use crdsmith_engine::crds::{ExportedCrd, ExportedCrds};
use crdsmith_engine::manifests::Definitions;

use crate::Outcome;
use crate::arguments::{Common, ConfigFlag, Format};
use crate::flags::ReadingFlags;
use crate::flags::manifests::definitions;
use crate::render::{self, Renderer, count};
use crate::run::{exit_code, with_engine};

/// The first line of each file in `--out`. A file without this line is replaced only under `--force`.
const HEADER: &str = "# Written by `crdsmith export`.";

#[derive(Args)]
pub struct ExportArgs {
    /// Only these packages of crdsmith.toml [default: all]
    #[arg(value_name = "PACKAGE")]
    packages: Vec<String>,
    /// Write a file for each CRD into this folder, and print no YAML
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: Option<PathBuf>,
    /// Replace files in that folder that `crdsmith export` did not write
    #[arg(short, long, requires = "out")]
    force: bool,
    /// Take the CRDs from this source, and not from crdsmith.toml; repeatable
    #[arg(long, value_name = "SOURCE", value_hint = ValueHint::AnyPath, conflicts_with_all = ["config", "packages"])]
    crds: Vec<OsString>,
    #[command(flatten)]
    config: ConfigFlag,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten)]
    common: Common,
}

pub fn run(arguments: &ExportArgs) -> Outcome {
    let common = &arguments.common;
    let definitions = arguments.definitions()?;
    let ExportedCrds { crds, mut report } = with_engine(common, common.settings(), |it| it.export(&definitions))?;
    if let Some(folder) = arguments.out.as_deref().filter(|_| report.succeeded()) {
        match write_files(folder, &crds, arguments.force) {
            Ok(written) => report.files_written = written,
            Err(error) => report.diagnostics.push(*error),
        }
    }

    let renderer = Renderer::new(common);
    renderer.diagnostics(&report);
    match &arguments.out {
        _ if common.message_format == Format::Json => {
            crds.iter().for_each(|crd| render::object("crd", crd));
            render::json_summary(&report);
        }
        Some(folder) if report.succeeded() => {
            let (crds, files) = (count(crds.len(), "CRD"), count(report.files_written, "file"));
            renderer.note(format_args!("Exported {crds} to {}: {files} written", folder.display()));
        }
        Some(_) => {}
        None => crds.iter().for_each(|crd| render::print(format!("---\n{}", crd.yaml).as_bytes())),
    }
    Ok(exit_code(&report))
}

impl ExportArgs {
    fn definitions(&self) -> Outcome<Definitions> {
        let has_reading_flags =
            !self.reading.selection.to_table().is_empty() || !self.reading.source_options.to_table().is_empty();
        if has_reading_flags && self.crds.is_empty() {
            let message = "flags such as `--include` and `--helm-set` apply only to the sources of `--crds`";
            return Err(crate::Failure::invalid_arguments(message, "set the key of that name in crdsmith.toml"));
        }
        definitions(&self.crds, &self.reading, &self.config, &self.packages)
    }
}

/// Writes the files that differ, once it is certain that none is the user's. Returns how many were written.
fn write_files(folder: &Path, crds: &[ExportedCrd], force: bool) -> Result<usize, Box<Diagnostic>> {
    let mut changed = Vec::new();
    for crd in crds {
        let path = folder.join(format!("{}.yaml", crd.name));
        let text = format!("{HEADER}\n---\n{}", crd.yaml);
        match fs::read(&path) {
            Ok(existing) if existing == text.as_bytes() => {}
            Ok(existing) if !force && !existing.starts_with(HEADER.as_bytes()) => {
                let message = "this file would be replaced, but `crdsmith export` did not write it";
                let help = "choose another folder, or pass `--force`";
                return Err(Diagnostic::error(codes::EXPORT_WOULD_REPLACE, message, help).about(&path).into());
            }
            _ => changed.push((path, text)),
        }
    }
    fs::create_dir_all(folder).map_err(|error| Diagnostic::io(folder, &error))?;
    for (path, text) in &changed {
        crdsmith_store::write_atomically(path, text.as_bytes()).map_err(|error| Diagnostic::io(path, &error))?;
    }
    Ok(changed.len())
}

//! Keeps a package's Pulumi schema up to date. It is one file, so any change writes all of it.

use std::path::Path;
use std::{fs, io};

use blake3::Hash;
use crdsmith_db::Planner;
use crdsmith_diagnostic::codes;
use crdsmith_emit::{Exports, MARK, Warning};
use crdsmith_store::{Shelf, Store};
use rayon::prelude::*;

use crate::cache::FINGERPRINTS;
use crate::ingest::Ingest;
use crate::plan::Plan;
use crate::run::Mode;
use crate::work::Job;
use crate::{Diagnostic, Drift, DriftKind, Report};

/// A file that is not as it should be.
pub(crate) struct SchemaFile<'a> {
    path: &'a Path,
    text: String,
    exists: bool,
}

impl<'a> SchemaFile<'a> {
    pub fn stale(
        plan: &'a Plan<'a>,
        planner: &Planner,
        ingest: &Ingest<'_>,
        store: &Store,
        mode: Mode,
        force: bool,
        report: &mut Report,
    ) -> Option<Self> {
        let path = plan.prepared.package.schema_path.as_deref().filter(|_| !report.has_errors())?;
        let found = match fs::read(path) {
            // Git may have checked the file out with CRLF.
            Ok(bytes) => Some(String::from_utf8_lossy(&bytes).replace("\r\n", "\n")),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => {
                report.diagnostics.push(Diagnostic::io(path, &error));
                return None;
            }
        };
        let is_foreign =
            found.as_ref().is_some_and(|it| !it.is_empty() && !it.lines().take(2).any(|it| it.contains(MARK)));
        if is_foreign && mode == Mode::Write && !force && !plan.prepared.package.force {
            let help = "move it away, or pass `--force` to replace it";
            report
                .diagnostics
                .push(Diagnostic::error(codes::PATH_IN_THE_WAY, "crdsmith did not write this file", help).about(path));
            return None;
        }
        // Part of it may come from skipped input.
        if plan.partial && found.is_some() {
            return None;
        }

        let (key, hash) = (key(plan, planner), found.as_ref().map(|text| blake3::hash(text.as_bytes())));
        let record = store.get(Shelf::Outputs, key.as_bytes());
        let record = record.and_then(|bytes| postcard::from_bytes::<(Hash, Vec<Warning>)>(&bytes).ok());
        let (text, warnings) = match record.filter(|(recorded, _)| Some(*recorded) == hash) {
            Some((_, warnings)) => (None, warnings),
            None => {
                let (text, warnings) = generate(plan, ingest, report);
                let record = postcard::to_stdvec(&(blake3::hash(text.as_bytes()), &warnings));
                record.ok().filter(|_| !report.has_errors()).map(|it| store.put(Shelf::Outputs, key.as_bytes(), &it));
                (Some(text), warnings)
            }
        };
        report.diagnostics.extend(warnings.iter().map(|warning| plan.locate(warning)));
        Some(Self { path, text: text.filter(|text| Some(text) != found.as_ref())?, exists: found.is_some() })
    }

    pub fn drift(&self) -> Drift {
        Drift { path: self.path.to_owned(), kind: if self.exists { DriftKind::Stale } else { DriftKind::Missing } }
    }

    pub fn write(&self, report: &mut Report) {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        match fs::create_dir_all(folder).and_then(|()| fs::write(self.path, &self.text)) {
            Ok(()) => report.files_written += 1,
            Err(error) => report.diagnostics.push(Diagnostic::io(self.path, &error)),
        }
    }
}

fn key(plan: &Plan<'_>, planner: &Planner) -> Hash {
    let (prepared, mut hasher) = (plan.prepared, blake3::Hasher::new());
    let identity = format!("{FINGERPRINTS:?} {:?}", prepared.schema.as_ref().map(|schema| &schema.unit_identity));
    for module in plan.index.modules.keys() {
        hasher.update(planner.unit_key(plan.id, module, identity.clone()).as_bytes());
    }
    hasher.finalize()
}

fn generate(plan: &Plan<'_>, ingest: &Ingest<'_>, report: &mut Report) -> (String, Vec<Warning>) {
    let modules = || plan.index.modules.keys();
    report.diagnostics.extend(ingest.load(modules().flat_map(|it| plan.members(it)).map(|(_, file)| file).collect()));
    let jobs: Vec<_> = modules().map(|module| Job::of_module(plan, module, ingest)).collect();
    let exporters = jobs.par_iter().filter(|job| job.members.iter().any(|(member, _)| member.links.is_exported));
    let exports: Exports = exporters.flat_map_iter(|job| crdsmith_pulumi::exports(&job.model())).collect();
    let parts: Vec<_> = jobs.par_iter().map(|job| crdsmith_pulumi::Part::of(&job.model(), &exports)).collect();
    crdsmith_pulumi::document(&plan.prepared.release, parts)
}

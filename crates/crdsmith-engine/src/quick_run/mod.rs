//! Watch mode's answer to a save: generates only the modules that the save has changed, and looks at no other module.
//!
//! A quick run starts from what the last full run found. So it serves only an edit inside the schemas of some CRDs,
//! which leaves the index, the root files and the list of generated files as they were. For anything else it gives up,
//! and a full run takes its place. It updates no record in the cache: the full run that follows a pause does that.

mod edits;
mod output;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use crdsmith_db::Index;
use crdsmith_diagnostic::Diagnostic;
use crdsmith_model::{Module, ModuleName};
use rayon::prelude::*;

use crate::cache::entry::CacheEntries;
use crate::cache::stamp::Stamp;
use crate::git_activity::GitActivity;
use crate::options::Package;
use crate::output::batches;
use crate::output::folder::Folder;
use crate::output::list::LIST;
use crate::output::lock::FolderLocks;
use crate::prepare::{Prepared, PreparedOutput};
use crate::quick_run::edits::{Edits, read_saved_files};
use crate::quick_run::output::EditedOutput;
use crate::report::Report;
use crate::stages::catalog::Catalog;
#[cfg(feature = "validate")]
use crate::stages::crd_warnings;
use crate::stages::inputs::Inputs;
use crate::stages::modules::LoadedModule;
use crate::stages::reader::Reader;

/// What the last run found, if that run succeeded.
pub(crate) struct LastRun {
    packages: Vec<Package>,
    /// In the order of `packages`.
    catalogs: Vec<(Inputs, Arc<Index>)>,
    /// The stamp of each output's list, by the output's real path. Another stamp means that another program has been
    /// at work in the folder.
    lists: BTreeMap<PathBuf, Option<Stamp>>,
    diagnostics: Vec<Diagnostic>,
    units_total: usize,
    /// The modules that quick runs have generated since the last full run, so that their records no longer hold.
    outdated_records: BTreeSet<(usize, ModuleName)>,
}

impl LastRun {
    pub fn new(catalogs: Vec<Catalog<'_>>, report: &Report) -> Self {
        let outputs = catalogs.iter().flat_map(|catalog| &catalog.options.outputs);
        Self {
            packages: catalogs.iter().map(|catalog| catalog.options.package.clone()).collect(),
            lists: outputs.map(|output| (output.real_path.clone(), stamp_of_list(output))).collect(),
            catalogs: catalogs.into_iter().map(|catalog| (catalog.inputs, catalog.index)).collect(),
            diagnostics: report.diagnostics.clone(),
            units_total: report.units_total,
            outdated_records: BTreeSet::new(),
        }
    }
}

pub(crate) struct QuickRun<'a> {
    pub packages: &'a [Prepared<'a>],
    pub reader: &'a Reader<'a>,
    pub entries: &'a CacheEntries,
    /// If this is set, nothing is written once git has changed the working tree.
    pub git: Option<&'a GitActivity>,
}

impl QuickRun<'_> {
    /// `saved` has the real paths of the files that were saved since `last`. `None` means that a full run is needed.
    pub fn run(&self, mut last: LastRun, saved: &BTreeSet<PathBuf>) -> Option<(Report, LastRun)> {
        if !last.packages.iter().eq(self.packages.iter().map(|prepared| prepared.package)) {
            return None;
        }
        let mut edits = read_saved_files(self.reader, &mut last.catalogs, saved)?;
        // Only generating such a module again gives its warnings.
        edits.modules.extend(edits.modules_in_files.intersection(&last.outdated_records).cloned());
        last.outdated_records.extend(edits.modules.iter().cloned());
        // An SDK's CRDs hold more than their definitions do, and are merged from files anywhere.
        if edits.files.iter().any(|&(package, _)| self.packages[package].package.with_crds) {
            return None;
        }
        let mut catalogs = Vec::new();
        for (position, (inputs, index)) in last.catalogs.into_iter().enumerate() {
            catalogs.push(Catalog::with_index(position, &self.packages[position], inputs, index, false));
        }
        let saved_files: Vec<_> =
            edits.files.iter().map(|&(package, file)| &catalogs[package].inputs.files[file]).collect();

        let regenerate = || self.regenerate(&catalogs, &edits, &last.lists);
        #[cfg(feature = "validate")]
        let (report, refusals): (_, Vec<_>) = rayon::join(regenerate, || {
            saved_files.par_iter().flat_map_iter(|file| crd_warnings::of_file(file, &catalogs)).collect()
        });
        #[cfg(not(feature = "validate"))]
        let report = regenerate();
        let mut report = Report { units_total: last.units_total, ..report? };

        // The diagnostics about the saved files are new, and all others are repeated.
        let names: BTreeSet<_> = saved_files.iter().map(|file| &file.input.name).collect();
        let is_about_saved = |it: &Diagnostic| it.location.as_ref().is_some_and(|place| names.contains(&place.file));
        report.diagnostics.extend(self.recorded_warnings(&catalogs, &edits));
        report.diagnostics.retain(is_about_saved);
        let of_catalogs = catalogs.iter().flat_map(|catalog| &catalog.diagnostics);
        let of_catalogs: Vec<_> = of_catalogs.filter(|it| is_about_saved(it)).cloned().collect();
        #[cfg(feature = "validate")]
        report.diagnostics.extend(crd_warnings::at_other_lines(refusals.into_iter(), &of_catalogs));
        report.diagnostics.extend(of_catalogs);
        report.diagnostics.extend(last.diagnostics.into_iter().filter(|it| !is_about_saved(it)));

        let catalogs = catalogs.into_iter().map(|catalog| (catalog.inputs, catalog.index)).collect();
        let diagnostics = report.diagnostics.clone();
        Some((report, LastRun { catalogs, diagnostics, ..last }))
    }

    /// The warnings of the saved files' modules that have not changed, at the lines that they concern now.
    fn recorded_warnings(&self, catalogs: &[Catalog<'_>], edits: &Edits) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for (package, module) in edits.modules_in_files.difference(&edits.modules) {
            let entries = self.packages[*package].outputs.iter().filter_map(|it| self.entries.get(&it.real_path));
            let records = entries.flat_map(|entry| entry.units.values()).filter(|record| record.module == *module);
            warnings.extend(records.flat_map(|record| &record.warnings).map(|it| catalogs[*package].locate(it)));
        }
        warnings
    }

    /// Compares every edited unit before it writes any. The report has the units' warnings.
    fn regenerate(
        &self,
        catalogs: &[Catalog<'_>],
        edits: &Edits,
        lists: &BTreeMap<PathBuf, Option<Stamp>>,
    ) -> Option<Report> {
        let mut locks = FolderLocks::default();
        let outputs = self.open_outputs(edits, &mut locks)?;
        if outputs.iter().any(|output| lists.get(&output.options.real_path) != Some(&stamp_of_list(output.options))) {
            return None;
        }
        let changes = edits.modules.par_iter().map(|(package, module)| {
            let (catalog, of_package) = (&catalogs[*package], outputs.par_iter().filter(|it| it.package == *package));
            let members = catalog.members(module);
            let is_linked = members.iter().any(|member| member.links.is_exported || !member.links.imports.is_empty());
            if is_linked || !self.reader.load(members.iter().map(|member| catalog.file(member.source))).is_empty() {
                return None;
            }
            let compare = |model: &Module<'_>| of_package.map(|it| it.compare(catalog, module, model)).collect();
            LoadedModule::new(catalog, module, self.reader).with_model::<Option<Vec<_>>>(compare).ok()?
        });
        let changes: Vec<_> = changes.collect::<Option<_>>()?;
        if self.git.is_some_and(GitActivity::has_interrupted) {
            return None;
        }

        let mut report = Report::default();
        for unit in changes.into_iter().flatten() {
            for (path, text, state) in &unit.files {
                unit.folder.write(path, text, *state).ok()?;
            }
            report.units_regenerated += 1;
            report.files_written += unit.files.len();
            report.diagnostics.extend(unit.warnings);
        }
        Some(report)
    }

    /// Opens the outputs of the packages that have an edited module.
    fn open_outputs(&self, edits: &Edits, locks: &mut FolderLocks) -> Option<Vec<EditedOutput<'_>>> {
        let is_edited = |package: usize| edits.modules.iter().any(|(edited, _)| *edited == package);
        let mut outputs = Vec::new();
        for (id, options) in batches::of(self.packages).into_iter().flatten().filter(|(id, _)| is_edited(id.package)) {
            // The Pulumi schema is one file for all modules.
            if options.assemble.is_some() {
                return None;
            }
            let mut units = Vec::new();
            for (_, module) in edits.modules.iter().filter(|(package, _)| *package == id.package) {
                let records = &self.entries.get(&options.real_path)?.units;
                units.push(records.iter().find(|(_, record)| record.module == *module)?);
            }
            let listed = units.iter().flat_map(|(_, record)| &record.files).map(|file| file.path.clone());
            let folder = Folder::open_to_rewrite(options.path, listed.collect(), locks).ok()?;
            outputs.push(EditedOutput { package: id.package, options, folder, units });
        }
        Some(outputs)
    }
}

fn stamp_of_list(output: &PreparedOutput<'_>) -> Option<Stamp> {
    output.path.join(LIST).metadata().ok().as_ref().map(Stamp::of)
}

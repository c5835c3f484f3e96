//! Stage 4: emits the stale units and compares them with their outputs, touching nothing.
//!
//! So whatever stands in the way is known before the first write. An SDK's text is not kept: emitting the units that
//! differ a second time is cheaper than holding a large catalog's text in memory.

use crdsmith_db::UnitId;
use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_emit::Collected;
use foldhash::HashMap;

use crate::cache::records::{FileRecord, UnitRecords};
use crate::output::mode::Mode;
use crate::output::open::Destination;
use crate::output::single_file::SingleFile;
use crate::output::sinks::{self, Emitted};
use crate::parallel::Observer;
use crate::report::{Drift, DriftKind, Stage};
use crate::stages::folder_changes::FolderChanges;
use crate::stages::modules::LoadedModules;
use crate::stages::neighbours;
use crate::stages::stale::StaleUnits;
use crate::stages::units::{KeyedUnit, OutputUnits};

/// Everything that a run would write and remove.
pub(crate) struct ChangeSet<'a> {
    pub folders: Vec<FolderChanges<'a>>,
    pub files: Vec<FileChange<'a>>,
    /// The definitions that writing needs.
    pub modules: LoadedModules<'a>,
    /// If any is an error, the change set must not be applied.
    pub diagnostics: Vec<Diagnostic>,
}

/// The part of a change set that concerns an output of one file.
pub(crate) struct FileChange<'a> {
    pub units: &'a OutputUnits<'a>,
    pub file: &'a SingleFile<'a>,
    /// The text to write, unless the file has it already.
    pub new_text: Option<String>,
    /// The records that hold once the file has its new text.
    pub records: UnitRecords,
}

/// For each output, the records of the units that it is known to hold.
pub(crate) type RecordsByOutput<'a> = Vec<(&'a OutputUnits<'a>, UnitRecords)>;

/// A stale unit, once it has been emitted.
enum Rendered {
    /// Its files were compared with their folder.
    Compared(Emitted),
    /// It is part of a single file.
    Fragments(Collected),
}

impl<'a> ChangeSet<'a> {
    pub fn compute(stale: &'a StaleUnits<'a>, modules: LoadedModules<'a>, mode: Mode, observer: Observer<'_>) -> Self {
        // An empty folder has nothing to compare with, so a cold run emits only once, when it writes.
        let needs_comparing = |units: &&OutputUnits<'_>| match &units.output.destination {
            Destination::Folder(folder) => mode == Mode::Check || !folder.was_empty,
            Destination::File(_) => true,
        };
        let units = stale.outputs.iter().filter(needs_comparing).flat_map(|units| &units.stale);
        let mut comparisons = HashMap::default();
        let mut fragments = HashMap::default();
        let (all_rendered, errors) = modules.clone().map_units(units, Stage::Comparing, observer, render);
        if !errors.is_empty() {
            return Self { folders: Vec::new(), files: Vec::new(), modules, diagnostics: errors };
        }
        for (id, rendered) in all_rendered {
            match rendered {
                Rendered::Compared(compared) => _ = comparisons.insert(id, compared),
                Rendered::Fragments(collected) => _ = fragments.insert(id, collected),
            }
        }

        let mut diagnostics = Vec::new();
        let mut folders = Vec::new();
        let mut files = Vec::new();
        for units in &stale.outputs {
            match &units.output.destination {
                Destination::Folder(folder) => {
                    folders.push(FolderChanges::new(units, folder, &mut comparisons, &mut diagnostics));
                }
                Destination::File(file) => files.push(FileChange::new(units, file, &mut fragments, &mut diagnostics)),
            }
        }
        Self { folders, files, modules, diagnostics }
    }

    /// Whether applying the change set would touch no file.
    pub fn is_empty(&self) -> bool {
        self.folders.iter().all(FolderChanges::is_empty) && self.files.iter().all(|change| change.new_text.is_none())
    }

    /// Each file that would be written or removed.
    pub fn drift(&self) -> Vec<Drift> {
        let mut drift: Vec<_> = self.folders.iter().flat_map(FolderChanges::drift).collect();
        for FileChange { file, .. } in self.files.iter().filter(|change| change.new_text.is_some()) {
            drift.push(Drift { path: file.path.to_owned(), kind: DriftKind::of_file(file.hash.is_some()) });
        }
        drift
    }

    /// The records that hold if the change set is not applied.
    pub fn into_unchanged_records(self) -> RecordsByOutput<'a> {
        let folders = self.folders.into_iter().map(|changes| (changes.units, changes.unchanged));
        let files = self.files.into_iter().filter(|change| change.new_text.is_none());
        folders.chain(files.map(|change| (change.units, change.records))).collect()
    }
}

fn render(stale: &KeyedUnit<'_>, model: &crdsmith_model::Module<'_>) -> Rendered {
    match &stale.unit.output.destination {
        Destination::Folder(folder) => Rendered::Compared(sinks::compare(folder, |sink| stale.emit(model, sink))),
        Destination::File(_) => {
            let mut fragments = Collected::default();
            stale.emit(model, &mut fragments);
            Rendered::Fragments(fragments)
        }
    }
}

impl<'a> FileChange<'a> {
    /// Takes this output's units out of `fragments`. Either all of them are stale, or none is.
    fn new(
        units: &'a OutputUnits<'a>,
        file: &'a SingleFile<'a>,
        fragments: &mut HashMap<UnitId, Collected>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        if units.stale.is_empty() {
            return Self { units, file, new_text: None, records: units.current.clone() };
        }
        let mut names: Vec<_> = units.names().collect();
        names.sort_unstable();
        let mut whole = Collected::default();
        units.emitter().root(&names, &mut whole);
        let mut warnings_by_unit = Vec::new();
        for stale in &units.stale {
            let Collected { files, warnings } = fragments.remove(&stale.unit.id).unwrap_or_default();
            whole.files.extend(files);
            diagnostics.extend(warnings.iter().map(|warning| units.catalog.locate(warning)));
            warnings_by_unit.push((stale, warnings));
        }

        let text = (file.assemble)(whole.files);
        if let Some(objection) = objection_to_shrinking(units, file, &text) {
            diagnostics.push(objection.about(file.path));
            return Self { units, file, new_text: None, records: UnitRecords::new() };
        }
        let hash = blake3::hash(text.as_bytes());
        let records = warnings_by_unit.into_iter().map(|(stale, warnings)| {
            stale.to_record(vec![FileRecord { path: String::new(), hash, stamp: None }], warnings)
        });
        Self { units, file, new_text: (file.hash != Some(hash)).then_some(text), records: records.collect() }
    }
}

/// Why the schema must stay as it is: `new_text` lacks a resource that may come from input that was not read.
fn objection_to_shrinking(units: &OutputUnits<'_>, file: &SingleFile<'_>, new_text: &str) -> Option<Diagnostic> {
    if let Some(chart) = units.catalog.inputs.partial_charts.first() {
        let token = file.resource_missing_from(new_text)?;
        let message =
            format!("the schema would lose {token}, which may come from {chart}, which was read only in part");
        let help = "make the chart render, as its warning says; if the Kind is really gone, delete the schema's file";
        return Some(Diagnostic::error(codes::OUTPUT_PRESERVED, message, help));
    }
    if units.catalog.is_partial() {
        let token = file.resource_missing_from(new_text)?;
        let message = format!("the whole schema is left as it was, because {token} may come from skipped input");
        return Some(Diagnostic::warning(codes::OUTPUT_PRESERVED, message, "correct the input and run again"));
    }
    neighbours::objection_to_removal(&units.catalog.inputs, file.path, || file.resource_missing_from(new_text))
}

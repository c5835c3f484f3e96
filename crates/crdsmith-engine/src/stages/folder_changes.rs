//! The part of a change set that concerns one SDK's folder.

use std::collections::BTreeSet;

use crdsmith_db::UnitId;
use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_emit::{Collected, Sink};
use foldhash::{HashMap, HashSet, HashSetExt};

use crate::cache::records::{FileRecord, UnitRecords};
use crate::output::folder::{FileState, Folder};
use crate::output::list::LIST;
use crate::output::sinks::{self, Emitted};
use crate::output::takeover;
use crate::report::{Drift, DriftKind};
use crate::stages::neighbours;
use crate::stages::units::{KeyedUnit, OutputUnits};

pub(crate) struct FolderChanges<'a> {
    pub units: &'a OutputUnits<'a>,
    pub folder: &'a Folder,
    /// The records of the units that the folder already holds.
    pub unchanged: UnitRecords,
    /// The units that have a file to write.
    pub units_to_write: Vec<&'a KeyedUnit<'a>>,
    /// Modules that keep their earlier files, because some of those may come from input that was skipped.
    pub preserved_modules: BTreeSet<String>,
    /// How the files that belong to no module compare.
    pub root: Emitted,
    /// The files to remove.
    pub leftovers: BTreeSet<String>,
    /// Listed files that are neither generated nor there. A killed run may have left their folders behind.
    pub already_gone: Vec<&'a str>,
    /// Whether the list on disk is already the one that this run would leave.
    pub is_list_current: bool,
    /// The files of units that differ from the folder's.
    changed_files: Vec<(String, FileState)>,
}

impl<'a> FolderChanges<'a> {
    /// Takes this output's units out of `comparisons`. A stale unit that was not compared is written.
    pub fn new(
        units: &'a OutputUnits<'a>,
        folder: &'a Folder,
        comparisons: &mut HashMap<UnitId, Emitted>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let unlisted = if folder.list.exists || folder.was_empty {
            BTreeSet::new()
        } else {
            takeover::marked_but_not_listed(folder, units.emitter())
        };
        let preserved_modules = modules_to_preserve(units, folder, &unlisted, comparisons);
        diagnostics.extend(preserved_modules.iter().map(|module| {
            let message =
                format!("the module `{module}` is left as it was, because part of it may come from skipped input");
            Diagnostic::warning(codes::OUTPUT_PRESERVED, message, "correct the input and run again")
                .about(folder.root())
        }));

        let mut unchanged = units.current.clone();
        unchanged.retain(|name, _| !preserved_modules.contains(name));
        let mut units_to_write = Vec::new();
        let mut files_of_units_to_write = Vec::new();
        let mut changed_files = Vec::new();
        for stale in units.stale.iter().filter(|stale| !preserved_modules.contains(&stale.unit.name)) {
            let Some(compared) = comparisons.remove(&stale.unit.id) else {
                units_to_write.push(stale);
                continue;
            };
            diagnostics.extend(compared.diagnostics(|warning| units.catalog.locate(warning)));
            if compared.error.is_none() && compared.changed.is_empty() {
                unchanged.extend([stale.to_record(compared.files, compared.warnings)]);
            } else {
                units_to_write.push(stale);
                files_of_units_to_write.extend(compared.files);
                changed_files.extend(compared.changed);
            }
        }

        let root = sinks::compare(folder, |sink| emit_root(units, folder, &preserved_modules, sink));
        diagnostics.extend(root.diagnostics(|warning| units.catalog.locate(warning)));

        let files = unchanged.values().flat_map(|record| &record.files).chain(&files_of_units_to_write);
        let wanted = paths_to_list(units, folder, &preserved_modules, files.chain(&root.files));
        let unwanted: Vec<_> = folder.list.paths.iter().filter(|path| !wanted.contains(path.as_str())).collect();
        let is_list_current = folder.list.is_finished && folder.list.paths.len() == wanted.len() && unwanted.is_empty();

        diagnostics.extend(unlisted.iter().filter(|path| !wanted.contains(path.as_str())).map(|path| {
            let message = "this file has crdsmith's mark, but no list says that crdsmith wrote it, so it stays";
            Diagnostic::warning(codes::FILE_KEPT, message, "remove it if it is not yours").about(&folder.path(path))
        }));

        let (mut leftovers, already_gone) = removable_and_gone(folder, unwanted, diagnostics);
        let all_changed: Vec<_> = changed_files.iter().chain(&root.changed).collect();
        let from_crd2pulumi = files_to_take_over(units, folder, &all_changed, diagnostics);
        leftovers.extend(from_crd2pulumi.into_iter().filter(|path| !wanted.contains(path.as_str())));
        if units.catalog.is_partial() && !leftovers.is_empty() {
            let message = "files would be removed here that the output of skipped input may need";
            let help = "correct or exclude the broken input for this one run";
            diagnostics.push(Diagnostic::error(codes::OUTPUT_PRESERVED, message, help).about(folder.root()));
        }
        if let Some(chart) = units.catalog.inputs.partial_charts.first()
            && let Some(file) = leftovers.first()
        {
            let message = format!("{file} would be removed, but may come from {chart}, which was read only in part");
            let help = "make the chart render, as its warning says; if the Kind is really gone, delete its files";
            diagnostics.push(Diagnostic::error(codes::OUTPUT_PRESERVED, message, help).about(folder.root()));
        }
        if let Some(file) = leftovers.first() {
            let objection =
                neighbours::objection_to_removal(&units.catalog.inputs, &folder.path(LIST), || Some(file.clone()));
            diagnostics.extend(objection.map(|error| error.about(folder.root())));
        }
        Self {
            units,
            folder,
            unchanged,
            units_to_write,
            preserved_modules,
            root,
            leftovers,
            already_gone,
            is_list_current,
            changed_files,
        }
    }

    /// Whether there is nothing to write or remove.
    pub fn is_empty(&self) -> bool {
        self.is_list_current
            && self.units_to_write.is_empty()
            && self.root.changed.is_empty()
            && self.leftovers.is_empty()
    }

    /// Each file that would be written or removed.
    pub fn drift(&self) -> Vec<Drift> {
        let drift = |path: &str, kind: DriftKind| Drift { path: self.folder.path(path), kind };
        let mut all = Vec::new();
        for (path, state) in self.changed_files.iter().chain(&self.root.changed) {
            all.push(drift(path, DriftKind::of_file(*state != FileState::Missing)));
        }
        all.extend(self.leftovers.iter().map(|path| drift(path, DriftKind::Leftover)));
        if !self.is_list_current {
            all.push(drift(LIST, DriftKind::of_file(self.folder.list.exists)));
        }
        all
    }
}

/// Emits the files that belong to no module, except any that gives way to a file of the user's.
pub(crate) fn emit_root(units: &OutputUnits<'_>, folder: &Folder, preserved: &BTreeSet<String>, sink: &mut dyn Sink) {
    let modules: BTreeSet<_> = units.names().chain(preserved.iter().map(String::as_str)).collect();
    let mut root = Collected::default();
    units.emitter().root(&Vec::from_iter(modules), &mut root);
    for (path, text) in root.files {
        if !(units.emitter().yields(&path) && folder.is_from_user(&path)) {
            sink.file(path, text);
        }
    }
    for warning in root.warnings {
        sink.warn(warning);
    }
}

/// The paths of the `generated` files, and the listed paths of the `preserved` modules.
pub(crate) fn paths_to_list<'p>(
    units: &OutputUnits<'_>,
    folder: &'p Folder,
    preserved: &BTreeSet<String>,
    generated: impl Iterator<Item = &'p FileRecord>,
) -> HashSet<&'p str> {
    let mut paths = HashSet::with_capacity(folder.list.paths.len());
    paths.extend(generated.map(|file| file.path.as_str()));
    if !preserved.is_empty() {
        let is_preserved = |path: &&str| units.emitter().module_of(path).is_some_and(|name| preserved.contains(&name));
        paths.extend(folder.list.paths.iter().map(String::as_str).filter(is_preserved));
    }
    paths
}

/// After input was skipped, the modules that would lose a file.
fn modules_to_preserve(
    units: &OutputUnits<'_>,
    folder: &Folder,
    unlisted: &BTreeSet<String>,
    comparisons: &HashMap<UnitId, Emitted>,
) -> BTreeSet<String> {
    if !units.catalog.is_partial() {
        return BTreeSet::new();
    }
    let current = units.current.values().flat_map(|record| &record.files);
    let compared = units.stale.iter().filter_map(|stale| comparisons.get(&stale.unit.id));
    let generated = current.chain(compared.flat_map(|emitted| &emitted.files));
    let generated: HashSet<_> = generated.map(|file| &file.path).collect();
    let unwanted = folder.list.paths.iter().chain(unlisted).filter(|path| !generated.contains(path));
    let lost = unwanted.filter(|path| folder.is_removable(path) == Some(true));
    lost.filter_map(|path| units.emitter().module_of(path)).collect()
}

/// Of the listed files that are no longer generated, those that may be removed and those that are gone already.
/// Warns of the others.
fn removable_and_gone<'p>(
    folder: &Folder,
    unwanted: Vec<&'p String>,
    diagnostics: &mut Vec<Diagnostic>,
) -> (BTreeSet<String>, Vec<&'p str>) {
    let mut removable = BTreeSet::new();
    let mut gone = Vec::new();
    for path in unwanted {
        match folder.is_removable(path) {
            Some(true) => _ = removable.insert(path.clone()),
            Some(false) => {
                let message = "this file is no longer generated, but lacks crdsmith's mark, so it stays";
                let warning = Diagnostic::warning(codes::FILE_KEPT, message, "remove it if it is not yours");
                diagnostics.push(warning.about(&folder.path(path)));
            }
            None => gone.push(path.as_str()),
        }
    }
    (removable, gone)
}

/// The files that crd2pulumi left in the folder. Warns of any other foreign file that would be replaced.
fn files_to_take_over(
    units: &OutputUnits<'_>,
    folder: &Folder,
    changed: &[&(String, FileState)],
    diagnostics: &mut Vec<Diagnostic>,
) -> BTreeSet<String> {
    // A list does not rule out a takeover: someone may have gone back to crd2pulumi for a while.
    let replaces_crd2pulumi =
        || changed.iter().any(|(path, state)| *state != FileState::Missing && folder.is_from_crd2pulumi(path));
    let from_crd2pulumi = if !folder.was_empty && (!folder.list.exists || replaces_crd2pulumi()) {
        takeover::left_by_crd2pulumi(folder, units.emitter())
    } else {
        BTreeSet::new()
    };
    for (path, state) in changed {
        if *state == FileState::Foreign && !from_crd2pulumi.contains(path) {
            let message = "a generated file takes the place of this one, which no generator wrote";
            let warning = Diagnostic::warning(codes::FILE_REPLACED, message, "give the SDK a folder of its own");
            diagnostics.push(warning.about(&folder.path(path)));
        }
    }
    if let Some(help) = from_crd2pulumi.iter().find_map(|path| units.emitter().rebuild_advice(path)) {
        let message = "the build of crd2pulumi's SDK is out of date, and is removed with its sources";
        diagnostics.push(Diagnostic::warning(codes::BUILD_REMOVED, message, help).about(folder.root()));
    }
    from_crd2pulumi
}

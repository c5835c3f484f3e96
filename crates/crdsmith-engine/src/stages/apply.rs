//! Stage 5: carries out a change set.

use std::collections::BTreeSet;

use crdsmith_db::UnitId;
use crdsmith_diagnostic::Diagnostic;
use foldhash::HashMap;

use crate::output::open::Destination;
use crate::output::sinks::{self, Emitted};
use crate::parallel::Observer;
use crate::report::Stage;
use crate::stages::change_set::{ChangeSet, FileChange, RecordsByOutput};
use crate::stages::folder_changes::{FolderChanges, emit_root, paths_to_list};

/// What became of a change set.
#[derive(Default)]
pub(crate) struct Applied<'a> {
    pub files_written: usize,
    pub files_removed: usize,
    /// The warnings of the units that were written, and the errors of the file system.
    pub diagnostics: Vec<Diagnostic>,
    pub records: RecordsByOutput<'a>,
}

pub(crate) fn apply<'a>(change_set: ChangeSet<'a>, observer: Observer<'_>) -> Applied<'a> {
    let mut applied = Applied::default();
    for changes in &change_set.folders {
        if let Err(error) = prepare_folder(changes) {
            return Applied { diagnostics: vec![*error], records: change_set.into_unchanged_records(), ..applied };
        }
        applied.files_removed += changes.leftovers.len();
    }

    let ChangeSet { folders, files, modules, .. } = change_set;
    let units = folders.iter().flat_map(|changes| &changes.units_to_write).copied();
    let (mut written, errors) = modules.map_units(units, Stage::Writing, observer, |stale, model| {
        match &stale.unit.output.destination {
            Destination::Folder(folder) => sinks::write(folder, |sink| stale.emit(model, sink)),
            // A single file is written whole, below.
            Destination::File(_) => Emitted::default(),
        }
    });
    applied.diagnostics.extend(errors);
    for changes in folders {
        applied.finish_folder(changes, &mut written);
    }
    for change in files {
        applied.write_file(change);
    }
    applied
}

/// Removes files before any is written, because where case is ignored an old name may also be a new one. Then makes
/// sure that there is a list to append to.
fn prepare_folder(changes: &FolderChanges<'_>) -> Result<(), Box<Diagnostic>> {
    let folder = changes.folder;
    folder.remove(&changes.leftovers)?;
    for path in &changes.already_gone {
        folder.remove_empty_folders_above(path);
    }
    if !folder.list.is_finished {
        folder.replace_list(folder.list.paths.iter().map(String::as_str))?;
    }
    Ok(())
}

impl<'a> Applied<'a> {
    /// Takes the folder's units out of `written`, and writes its root files and its final list.
    fn finish_folder(&mut self, changes: FolderChanges<'a>, written: &mut HashMap<UnitId, Emitted>) {
        let FolderChanges { units, folder, unchanged: mut records, preserved_modules, mut root, .. } = changes;
        let mut has_failed = changes.units_to_write.iter().any(|stale| !written.contains_key(&stale.unit.id));
        let mut count = |emitted: &Emitted| {
            self.files_written += emitted.written;
            self.diagnostics.extend(emitted.diagnostics(|warning| units.catalog.locate(warning)));
            has_failed |= emitted.error.is_some();
        };
        for stale in changes.units_to_write {
            let Some(emitted) = written.remove(&stale.unit.id) else { continue };
            count(&emitted);
            if emitted.error.is_none() {
                records.extend([stale.to_record(emitted.files, emitted.warnings)]);
            }
        }
        if !root.changed.is_empty() {
            root = sinks::write(folder, |sink| emit_root(units, folder, &preserved_modules, sink));
            count(&root);
        }

        // After a failure the longer list stays, so that the next run knows every file that may exist.
        if !has_failed && !changes.is_list_current {
            let generated = records.values().flat_map(|record| &record.files).chain(&root.files);
            let paths = paths_to_list(units, folder, &preserved_modules, generated);
            if let Err(error) = folder.replace_list(BTreeSet::from_iter(paths)) {
                self.diagnostics.push(*error);
            }
        }
        self.records.push((units, records));
    }

    fn write_file(&mut self, change: FileChange<'a>) {
        if let Some(text) = &change.new_text {
            if let Err(error) = change.file.write(text) {
                self.diagnostics.push(*error);
                return;
            }
            self.files_written += 1;
        }
        self.records.push((change.units, change.records));
    }
}

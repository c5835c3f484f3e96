//! Compares single units with the folder of their SDK.

use std::collections::BTreeSet;
use std::sync::Arc;

use crdsmith_diagnostic::Diagnostic;
use crdsmith_emit::{Collected, Exports};
use crdsmith_model::{Module, ModuleName};

use crate::cache::records::UnitRecord;
use crate::output::folder::{FileState, Folder};
use crate::prepare::PreparedOutput;
use crate::stages::catalog::Catalog;

/// One output, locked, with the units to generate again.
pub(super) struct EditedOutput<'a> {
    pub package: usize,
    pub options: &'a PreparedOutput<'a>,
    pub folder: Folder,
    /// Each unit's name and record.
    pub units: Vec<(&'a String, &'a Arc<UnitRecord>)>,
}

/// The files of one unit that differ from its folder's, and the unit's warnings.
pub(super) struct UnitChanges<'a> {
    pub folder: &'a Folder,
    pub files: Vec<(String, String, FileState)>,
    pub warnings: Vec<Diagnostic>,
}

impl EditedOutput<'_> {
    /// `None` if the unit now has other files, or if something is in the way of one.
    pub fn compare(&self, catalog: &Catalog<'_>, module: &ModuleName, model: &Module<'_>) -> Option<UnitChanges<'_>> {
        let (name, record) = self.units.iter().find(|(_, record)| record.module == *module)?;
        let mut emitted = Collected::default();
        self.options.emitter.unit(name, model, &Exports::new(), &mut emitted);
        let recorded_paths: BTreeSet<_> = record.files.iter().map(|file| &file.path).collect();
        if recorded_paths != emitted.files.iter().map(|(path, _)| path).collect() {
            return None;
        }
        let mut files = Vec::new();
        for (path, text) in emitted.files {
            match self.folder.compare(&path, &text).ok()? {
                FileState::Same(_) => {}
                state => files.push((path, text, state)),
            }
        }
        let warnings = emitted.warnings.iter().map(|warning| catalog.locate(warning)).collect();
        Some(UnitChanges { folder: &self.folder, files, warnings })
    }
}

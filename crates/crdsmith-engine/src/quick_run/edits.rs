//! Reads the saved files, and finds the modules that they concern.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crdsmith_db::{Index, Summary};
use crdsmith_model::ModuleName;
use crdsmith_schema::Form;
use crdsmith_sources::Body;

use crate::stages::inputs::Inputs;
use crate::stages::loader::SourceFile;
use crate::stages::reader::Reader;

/// What the saves have changed.
#[derive(Default)]
pub(super) struct Edits {
    /// The position of a package, and the position of a saved file among its inputs.
    pub files: Vec<(usize, usize)>,
    /// The position of a package, and one of its modules that has another definition now.
    pub modules: BTreeSet<(usize, ModuleName)>,
    /// The same for every module that has a definition in a saved file, changed or not.
    pub modules_in_files: BTreeSet<(usize, ModuleName)>,
}

/// Puts the saved files' new content in `catalogs`. `None` if an index may have changed.
pub(super) fn read_saved_files(
    reader: &Reader<'_>,
    catalogs: &mut [(Inputs, Arc<Index>)],
    saved: &BTreeSet<PathBuf>,
) -> Option<Edits> {
    // Each saved file is looked for among all inputs, so a full run is quicker after a great many saves.
    const MOST_SAVED_FILES: usize = 32;
    if saved.len() > MOST_SAVED_FILES {
        return None;
    }
    let mut edits = Edits::default();
    for path in saved {
        let files_before = edits.files.len();
        for (package, (inputs, index)) in catalogs.iter_mut().enumerate() {
            for position in positions_of(path, &inputs.files) {
                let file = &mut inputs.files[position];
                let before = Arc::clone(&file.summary);
                read_again(reader, file, index)?;
                for (old, new) in before.entries.iter().zip(&file.summary.entries) {
                    let module = index.module_of(&new.outline.gvk).map(|module| (package, module.clone()));
                    edits.modules.extend(module.clone().filter(|_| old.digest != new.digest));
                    edits.modules_in_files.extend(module);
                }
                edits.files.push((package, position));
            }
        }
        if edits.files.len() == files_before {
            return None;
        }
    }
    Some(edits)
}

/// Updates `file`. `None` if the file cannot be read, or if the index may no longer hold.
fn read_again(reader: &Reader<'_>, file: &mut SourceFile, index: &Index) -> Option<()> {
    let hash = reader.summarize(&file.input, None).ok()?;
    let summary = reader.cache.summary(&hash)?;
    if !keeps_index(&file.summary, &summary, index) {
        return None;
    }
    (file.hash, file.summary) = (hash, summary);
    Some(())
}

/// The positions of the inputs that are the file at `real_path`.
fn positions_of(real_path: &Path, files: &[SourceFile]) -> Vec<usize> {
    let file_name = real_path.file_name().unwrap_or_default().to_string_lossy();
    let is_that_file = |file: &SourceFile| match &file.input.body {
        Body::File(path) => path.canonicalize().is_ok_and(|real| real == real_path),
        _ => false,
    };
    // Comparing names first spares nearly all calls to the file system.
    let has_that_name = |file: &SourceFile| file.input.name.ends_with(&*file_name);
    (0..files.len()).filter(|&position| has_that_name(&files[position]) && is_that_file(&files[position])).collect()
}

/// Whether a file defines the same CRDs before and after, without error, and is alone in defining them.
fn keeps_index(before: &Summary, after: &Summary, index: &Index) -> bool {
    let mut problems = before.problems.iter().chain(&after.problems);
    let mut pairs = before.entries.iter().zip(&after.entries);
    !after.entries.is_empty()
        && before.entries.len() == after.entries.len()
        && !problems.any(|problem| problem.diagnostic.is_error())
        && pairs.all(|(old, new)| {
            (&old.outline, &old.origin.crd) == (&new.outline, &new.origin.crd)
                && new.outline.form == Form::Crd
                && !index.repeated.contains(&new.outline.gvk)
        })
}

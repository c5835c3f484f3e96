//! Finds generated files that no list names: crd2pulumi's, and ours if the list was lost.

use std::collections::BTreeSet;

use crdsmith_emit::{Emitter, MARK};
use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

use super::{CRD2PULUMI_MARK, Folder, LIST, bears, list};

/// The generated files in the folder that are not `wanted`.
pub(crate) fn leftovers(folder: &Folder, emitter: &dyn Emitter, wanted: &BTreeSet<&str>) -> BTreeSet<String> {
    let entries = WalkDir::new(&folder.root).min_depth(1).into_iter().filter_entry(|entry| !is_foreign(entry));
    let files: BTreeSet<_> = entries.flatten().filter_map(|entry| relative(folder, &entry)).collect();
    let generated = files.par_iter().flat_map_iter(|path| match folder.head(path) {
        Some(head) if bears(&head, CRD2PULUMI_MARK) => emitter.left_by_crd2pulumi(path),
        Some(head) if bears(&head, MARK) && !folder.list.exists => vec![path.clone()],
        _ => Vec::new(),
    });
    generated.filter(|path| files.contains(path) && !wanted.contains(&**path)).collect()
}

/// Installed packages, virtual environments, hidden folders and other outputs.
fn is_foreign(entry: &DirEntry) -> bool {
    let name = entry.file_name();
    entry.file_type().is_dir()
        && (name == "node_modules"
            || name.as_encoded_bytes().starts_with(b".")
            || ["pyvenv.cfg", "conda-meta", LIST].iter().any(|sign| entry.path().join(sign).exists()))
}

fn relative(folder: &Folder, entry: &DirEntry) -> Option<String> {
    let parts: Option<Vec<_>> =
        entry.path().strip_prefix(&folder.root).ok()?.iter().map(|part| part.to_str()).collect();
    Some(parts?.join("/")).filter(|path| entry.file_type().is_file() && list::is_inside(path))
}

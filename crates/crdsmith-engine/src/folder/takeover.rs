//! Finds generated files that no list names: crd2pulumi's, and ours if the list was lost.

use std::collections::BTreeSet;

use crdsmith_emit::{Emitter, MARK};
use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

use super::{CRD2PULUMI_MARK, Folder, LIST, bears, list};

/// The files that bear our mark.
pub(super) fn ours(folder: &Folder) -> BTreeSet<String> {
    files(folder).into_par_iter().filter(|path| folder.head(path).is_some_and(|head| bears(&head, MARK))).collect()
}

/// The files of crd2pulumi's that are not `wanted`.
pub(crate) fn left_by_crd2pulumi(folder: &Folder, emitter: &dyn Emitter, wanted: &BTreeSet<&str>) -> BTreeSet<String> {
    let files = files(folder);
    let marked = files.par_iter().filter(|path| folder.head(path).is_some_and(|head| bears(&head, CRD2PULUMI_MARK)));
    let generated = marked.flat_map_iter(|path| emitter.left_by_crd2pulumi(path));
    generated.filter(|path| files.contains(path) && !wanted.contains(&**path)).collect()
}

fn files(folder: &Folder) -> BTreeSet<String> {
    let entries = WalkDir::new(&folder.root).min_depth(1).into_iter().filter_entry(|entry| !is_foreign(entry));
    entries.flatten().filter_map(|entry| relative(folder, &entry)).collect()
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

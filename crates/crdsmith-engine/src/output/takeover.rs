//! Finds generated files that no list names: crd2pulumi's, and crdsmith's if the list was lost.

use std::collections::BTreeSet;

use crdsmith_emit::Emitter;
use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

use crate::output::folder::Folder;
use crate::output::list::{self, LIST};

/// The files that have crdsmith's mark and are not listed, except the copies that a build has made.
///
/// A user's edited copy of a generated file has the mark too, so none of these files may be removed.
pub(crate) fn marked_but_not_listed(folder: &Folder, emitter: &dyn Emitter) -> BTreeSet<String> {
    let is_built =
        |path: &str| (path.starts_with("bin/") || path.starts_with("build/")) && emitter.module_of(path).is_none();
    let unlisted = files(folder).into_par_iter().filter(|path| !folder.list.paths.contains(path) && !is_built(path));
    unlisted.filter(|path| folder.is_from_crdsmith(path)).collect()
}

/// The files that crd2pulumi generated, with or without its header.
pub(crate) fn left_by_crd2pulumi(folder: &Folder, emitter: &dyn Emitter) -> BTreeSet<String> {
    let files = files(folder);
    let marked = files.par_iter().filter(|path| folder.is_from_crd2pulumi(path));
    marked.flat_map_iter(|path| emitter.left_by_crd2pulumi(path)).filter(|path| files.contains(path)).collect()
}

/// The folder's files, except those of packages inside it.
fn files(folder: &Folder) -> BTreeSet<String> {
    let entries = WalkDir::new(folder.root()).min_depth(1).into_iter().filter_entry(|entry| !is_skipped_folder(entry));
    let mut files: BTreeSet<_> = entries.flatten().filter_map(|entry| relative(folder, &entry)).collect();
    let manifests = files.iter().filter_map(|path| path.rsplit_once('/')).filter(|(_, name)| is_manifest(name));
    // A build's output has a copy of the package's own manifest.
    let packages: Vec<_> =
        manifests.filter(|(parent, _)| *parent != "bin").map(|(parent, _)| format!("{parent}/")).collect();
    files.retain(|path| !packages.iter().any(|package| path.starts_with(package)));
    files
}

fn is_manifest(name: &str) -> bool {
    matches!(name, "go.mod" | "package.json" | "pom.xml" | "pyproject.toml") || name.ends_with(".csproj")
}

/// Installed packages, virtual environments, hidden folders and other outputs.
fn is_skipped_folder(entry: &DirEntry) -> bool {
    let name = entry.file_name();
    entry.file_type().is_dir()
        && (name == "node_modules"
            || name.as_encoded_bytes().starts_with(b".")
            || ["pyvenv.cfg", "conda-meta", LIST].iter().any(|sign| entry.path().join(sign).exists()))
}

fn relative(folder: &Folder, entry: &DirEntry) -> Option<String> {
    let parts: Option<Vec<_>> =
        entry.path().strip_prefix(folder.root()).ok()?.iter().map(|part| part.to_str()).collect();
    Some(parts?.join("/")).filter(|path| entry.file_type().is_file() && list::is_inside(path))
}

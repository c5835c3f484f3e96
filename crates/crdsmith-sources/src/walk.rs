//! Lists what is below a folder, on all cores. Listing is a quarter of a run on a large catalog with no change.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs::{self, DirEntry, FileType};
use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

/// A path, with the type of the file or folder that the path leads to.
pub(crate) type Entry = (PathBuf, io::Result<FileType>);

/// Lists `depth` levels below `root`, and follows links, which Bazel's sandboxes are made of.
///
/// Leaves out hidden names, `node_modules`, and generated files: those listed in a file named `list_of_generated`.
pub(crate) fn entries(root: &Path, depth: usize, list_of_generated: &str) -> Vec<Entry> {
    entries_below(root, root, depth, list_of_generated)
}

fn entries_below(root: &Path, folder: &Path, depth: usize, list_of_generated: &str) -> Vec<Entry> {
    let children: Vec<DirEntry> = match fs::read_dir(folder).and_then(Iterator::collect) {
        Ok(children) => children,
        Err(error) => return vec![(folder.to_owned(), Err(error))],
    };
    let (mut found, mut generated) = (Vec::new(), HashSet::new());
    for child in children {
        let name = child.file_name();
        if name == list_of_generated && child.path().is_file() {
            let paths = fs::read_to_string(child.path()).unwrap_or_default();
            generated.extend(paths.lines().map(|line| folder.join(line)));
        } else if !is_passed_over(&name) {
            found.extend(follow_link(root, &child));
        }
    }
    let folders = found.par_iter().filter(|(_, kind)| depth > 1 && kind.as_ref().is_ok_and(FileType::is_dir));
    let deeper: Vec<_> = folders.map(|(path, _)| entries_below(root, path, depth - 1, list_of_generated)).collect();
    found.extend(deeper.into_iter().flatten());
    found.retain(|(path, _)| !generated.contains(path));
    found
}

/// Whether a search leaves out a file or folder of this name: a hidden name, or `node_modules`.
pub fn is_passed_over(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "node_modules"
}

/// Returns `None` for a link to a folder above the link, since following such a link would never end.
fn follow_link(root: &Path, child: &DirEntry) -> Option<Entry> {
    let (path, kind) = (child.path(), child.file_type());
    if !kind.as_ref().is_ok_and(FileType::is_symlink) {
        return Some((path, kind));
    }
    let kind = path.metadata().map(|metadata| metadata.file_type());
    let target = kind.as_ref().is_ok_and(FileType::is_dir).then(|| path.canonicalize().ok()).flatten();
    let leads_up = target.is_some_and(|target| {
        let mut folders_above = path.ancestors().skip(1).take_while(|folder| folder.starts_with(root));
        folders_above.any(|above| above.canonicalize().is_ok_and(|real| real.starts_with(&target)))
    });
    (!leads_up).then_some((path, kind))
}

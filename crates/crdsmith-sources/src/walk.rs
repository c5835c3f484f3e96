//! Lists what is below a folder, on all cores: on a catalog with no change, this is a quarter of the work.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs::{self, DirEntry, FileType};
use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

/// A path with what it leads to, or why that cannot be read.
pub(crate) type Entry = (PathBuf, io::Result<FileType>);

/// Follows links, as Bazel's sandboxes need. Leaves out hidden names, installed packages, and the files that any
/// file called `list` names.
pub(crate) fn entries(root: &Path, depth: usize, list: &str) -> Vec<Entry> {
    below(root, root, depth, list)
}

fn below(root: &Path, folder: &Path, depth: usize, list: &str) -> Vec<Entry> {
    let children: Vec<DirEntry> = match fs::read_dir(folder).and_then(Iterator::collect) {
        Ok(children) => children,
        Err(error) => return vec![(folder.to_owned(), Err(error))],
    };
    let (mut found, mut generated) = (Vec::new(), HashSet::new());
    for child in children {
        let name = child.file_name();
        if name == list && child.path().is_file() {
            let paths = fs::read_to_string(child.path()).unwrap_or_default();
            generated.extend(paths.lines().map(|line| folder.join(line)));
        } else if !is_passed_over(&name) {
            found.extend(followed(root, &child));
        }
    }
    let folders = found.par_iter().filter(|(_, kind)| depth > 1 && kind.as_ref().is_ok_and(FileType::is_dir));
    let deeper: Vec<_> = folders.map(|(path, _)| below(root, path, depth - 1, list)).collect();
    found.extend(deeper.into_iter().flatten());
    found.retain(|(path, _)| !generated.contains(path));
    found
}

/// Whether a search leaves out a file or folder of this name: a hidden one, or installed packages.
pub fn is_passed_over(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "node_modules"
}

/// A link back up the tree is left out, since following it would lead to the link again.
fn followed(root: &Path, child: &DirEntry) -> Option<Entry> {
    let (path, kind) = (child.path(), child.file_type());
    if !kind.as_ref().is_ok_and(FileType::is_symlink) {
        return Some((path, kind));
    }
    let kind = path.metadata().map(|metadata| metadata.file_type());
    let target = kind.as_ref().is_ok_and(FileType::is_dir).then(|| path.canonicalize().ok()).flatten();
    let leads_up = target.is_some_and(|target| {
        let mut passed = path.ancestors().skip(1).take_while(|folder| folder.starts_with(root));
        passed.any(|above| above.canonicalize().is_ok_and(|real| real.starts_with(&target)))
    });
    (!leads_up).then_some((path, kind))
}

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
    Walk { root, list }.below(root, depth)
}

/// Whether a search leaves out a file or folder of this name: a hidden one, or installed packages.
pub fn is_passed_over(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "node_modules"
}

struct Walk<'a> {
    root: &'a Path,
    list: &'a str,
}

impl Walk<'_> {
    fn below(&self, folder: &Path, depth: usize) -> Vec<Entry> {
        let children: Vec<_> = match fs::read_dir(folder).and_then(Iterator::collect) {
            Ok(children) => children,
            Err(error) => return vec![(folder.to_owned(), Err(error))],
        };
        let (mut found, mut generated) = (Vec::new(), HashSet::new());
        for child in children {
            let name = child.file_name();
            if name == self.list && child.path().is_file() {
                let list = fs::read_to_string(child.path()).unwrap_or_default();
                generated.extend(list.lines().map(|line| folder.join(line)));
            } else if !is_passed_over(&name) {
                found.extend(self.followed(&child));
            }
        }
        let folders = found.par_iter().filter(|(_, kind)| depth > 1 && kind.as_ref().is_ok_and(FileType::is_dir));
        let deeper: Vec<_> = folders.map(|(path, _)| self.below(path, depth - 1)).collect();
        found.extend(deeper.into_iter().flatten());
        found.retain(|(path, _)| !generated.contains(path));
        found
    }

    /// A link back up the tree leads to nothing new.
    fn followed(&self, child: &DirEntry) -> Option<Entry> {
        let (path, kind) = (child.path(), child.file_type());
        if !kind.as_ref().is_ok_and(FileType::is_symlink) {
            return Some((path, kind));
        }
        let kind = path.metadata().map(|metadata| metadata.file_type());
        if kind.as_ref().is_ok_and(FileType::is_dir) {
            let target = path.canonicalize().ok();
            let mut above = path.ancestors().skip(1).take_while(|it| it.starts_with(self.root));
            if above.any(|it| it.canonicalize().ok() == target) {
                return None;
            }
        }
        Some((path, kind))
    }
}

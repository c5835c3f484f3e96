//! Code that the benchmarks and xtask share: a catalog of CRDs to run on, and a baseline to compare with.

mod catalog;
pub mod floor;
mod synthetic;
mod watch;

use std::path::{Path, PathBuf};

pub use catalog::{Catalog, with_own_group};
pub use synthetic::Size;
pub use watch::Watched;

/// The relative path and the content of every file below a folder, sorted by path.
pub fn read_tree(root: &Path) -> anyhow::Result<Vec<(PathBuf, Vec<u8>)>> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(root).follow_links(true).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.push((entry.path().strip_prefix(root)?.to_owned(), std::fs::read(entry.path())?));
        }
    }
    Ok(files)
}

//! What the benchmarks and `cargo xtask corpus` share: a catalog to run on, and the floor to compare with.

mod catalog;
pub mod floor;
mod synthetic;
mod watch;

use std::path::{Path, PathBuf};

pub use catalog::Catalog;
pub use synthetic::Size;
pub use watch::Watched;

/// Every file below a folder, by its path from there, sorted.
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

//! The forms in which a chart arrives.

use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use crate::{Files, read_file};

#[derive(Clone, Copy)]
pub(crate) enum Chart<'a> {
    /// A folder or a `.tgz` on this machine.
    OnDisk(&'a Path),
    /// The bytes of a `.tgz`.
    Archive(&'a [u8]),
    /// The files of a chart's folder in a git commit.
    Files(&'a Files),
}

impl Chart<'_> {
    /// The files of the chart, with an empty subchart for each of these dependencies. Returns `None` for an archive.
    pub(super) fn with_empty_dependencies(self, names: &[String]) -> Option<Files> {
        let mut files = match self {
            Self::Files(files) => files.clone(),
            Self::OnDisk(folder) if folder.is_dir() => {
                let read =
                    |path: PathBuf| Some((path.strip_prefix(folder).ok()?.to_str()?.into(), read_file(&path).ok()?));
                files_below(folder).map(read).collect::<Option<_>>()?
            }
            Self::OnDisk(_) | Self::Archive(_) => return None,
        };
        for name in names {
            let metadata = serde_json::json!({ "apiVersion": "v2", "name": name, "version": "0.0.0" });
            files.push((format!("charts/{name}/Chart.yaml"), metadata.to_string().into()));
        }
        Some(files)
    }

    /// Returns a path that helm can read. The path is valid until the temporary folder is dropped.
    pub(super) fn on_disk(self) -> io::Result<(PathBuf, Option<TempDir>)> {
        match self {
            Self::OnDisk(path) => Ok((path.to_owned(), None)),
            Self::Archive(bytes) => {
                let folder = tempfile::tempdir()?;
                let path = folder.path().join("chart.tgz");
                fs::write(&path, bytes)?;
                Ok((path, Some(folder)))
            }
            Self::Files(files) => {
                let folder = tempfile::tempdir()?;
                // git can be made to store a name such as `..`.
                for (name, bytes) in files.iter().filter(|(name, _)| stays_inside(Path::new(name))) {
                    let path = folder.path().join(name);
                    fs::create_dir_all(path.parent().unwrap_or(folder.path()))?;
                    fs::write(path, bytes)?;
                }
                Ok((folder.path().to_owned(), Some(folder)))
            }
        }
    }
}

/// Every file that helm may read in a chart's folder, in a fixed order. If `root` is a file, only that file.
pub(super) fn files_below(root: &Path) -> impl Iterator<Item = PathBuf> {
    let is_part_of_chart = |entry: &DirEntry| entry.file_name() != ".git" && entry.file_name() != "node_modules";
    let entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_part_of_chart);
    entries.flatten().filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path)
}

fn stays_inside(path: &Path) -> bool {
    path.components().all(|part| matches!(part, Component::Normal(_)))
}

//! An SDK's folder, and the operations on the files in it.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crdsmith_diagnostic::{Diagnostic, codes};
use dashmap::DashSet;

use crate::cache::stamp::Stamp;
use crate::output::line_ends::with_lf;
use crate::output::list::{self, LIST, List};
use crate::output::lock::FolderLocks;
use crate::output::mark::{HEAD_BYTES, is_marked_by_crd2pulumi, is_marked_by_crdsmith};
use crate::output::mode::Mode;

/// A locked folder. Paths inside it are relative, with `/` between their parts.
pub(crate) struct Folder {
    root: PathBuf,
    /// The list as it was when the folder was opened.
    pub list: List,
    /// Whether the folder was empty or missing when it was opened.
    pub was_empty: bool,
    mode: Mode,
    force: bool,
    /// Subfolders that are known to exist, and not to be links.
    checked_subfolders: DashSet<String>,
}

/// How a file on disk compares with the text that belongs there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FileState {
    Same(Stamp),
    Missing,
    /// crdsmith wrote the file, as the list or the file's mark shows.
    Outdated,
    /// Someone else wrote the file.
    Foreign,
}

impl Folder {
    /// Adds the folder's lock to `locks`, which must be kept for as long as the folder is used.
    pub fn open(root: &Path, mode: Mode, force: bool, locks: &mut FolderLocks) -> Result<Self, Box<Diagnostic>> {
        if root.is_file() {
            return Err(in_the_way(root, "this is a file, not a folder", "name a folder for the SDK"));
        }
        locks.lock(root, mode)?;
        let was_empty = match fs::read_dir(root) {
            Ok(entries) => entries.flatten().all(|entry| list::is_abandoned_list(&entry)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => true,
            Err(error) => return Err(Diagnostic::io(root, &error).into()),
        };
        let list = match List::read(root, force) {
            Ok(Some(list)) => list,
            Ok(None) if was_empty || force || mode == Mode::Check => List::default(),
            Ok(None) => {
                let message = "this folder is not empty, and crdsmith did not write it";
                let help = "pass `--force` to remove what crd2pulumi generated and write here, replacing files of the \
                            same names";
                return Err(Diagnostic::error(codes::FOLDER_NOT_EMPTY, message, help).about(root).into());
            }
            Err(_) if force => List::default(),
            Err(error) => return Err(error),
        };
        let checked_subfolders = DashSet::new();
        Ok(Self { root: root.to_owned(), list, was_empty, mode, force, checked_subfolders })
    }

    /// Locks a folder to rewrite some `listed` files, without the cost of reading the whole list.
    pub fn open_to_rewrite(
        root: &Path,
        listed: BTreeSet<String>,
        locks: &mut FolderLocks,
    ) -> Result<Self, Box<Diagnostic>> {
        locks.lock(root, Mode::Write)?;
        let (root, list) = (root.to_owned(), List { paths: listed, exists: true, is_finished: true });
        Ok(Self { root, list, was_empty: false, mode: Mode::Write, force: false, checked_subfolders: DashSet::new() })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        // `join` would allocate twice, which shows in a run with no change.
        let mut path = PathBuf::with_capacity(self.root.as_os_str().len() + 1 + relative.len());
        path.extend([&self.root, Path::new(relative)]);
        path
    }

    /// Compares a file with `text`, and refuses a path that could not be written safely.
    pub fn compare(&self, relative: &str, text: &str) -> Result<FileState, Box<Diagnostic>> {
        if self.was_empty || !self.check_subfolder(parent(relative), false)? {
            return Ok(FileState::Missing);
        }
        let path = self.path(relative);
        let metadata = match path.symlink_metadata() {
            Ok(metadata) => metadata,
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(FileState::Missing),
            Err(error) => return Err(Diagnostic::io(&path, &error).into()),
        };
        if metadata.is_dir() {
            return Err(in_the_way(&path, "a folder is where a generated file belongs", "move it away"));
        }
        if metadata.is_file() {
            let bytes = fs::read(&path).map_err(|error| Diagnostic::io(&path, &error))?;
            if bytes == text.as_bytes() || with_lf(&bytes) == text {
                return Ok(FileState::Same(Stamp::of(&metadata)));
            }
            if self.list.paths.contains(relative) || is_marked_by_crdsmith(&bytes) {
                return Ok(FileState::Outdated);
            }
        }
        if self.mode == Mode::Write && !self.force {
            let message = "something that crdsmith did not write is where a generated file belongs";
            return Err(in_the_way(&path, message, "move it away, or pass `--force` to replace it"));
        }
        Ok(FileState::Foreign)
    }

    /// Replaces the file. Writing into it would also change the target of a hard or symbolic link.
    pub fn write(&self, relative: &str, text: &str, state: FileState) -> Result<Stamp, Box<Diagnostic>> {
        self.check_subfolder(parent(relative), true)?;
        let path = self.path(relative);
        let write = || {
            if state != FileState::Missing {
                fs::remove_file(&path)?;
            }
            let mut file = File::create_new(&path)?;
            file.write_all(text.as_bytes())?;
            Ok(Stamp::of(&file.metadata()?))
        };
        write().map_err(|error| Diagnostic::io(&path, &error).into())
    }

    /// Whether the folders on the way to a file exist, and none is a link or holds another SDK.
    pub fn has_own_folders_above(&self, relative: &str) -> bool {
        self.check_subfolder(parent(relative), false).unwrap_or(false)
    }

    /// Whether a listed file may be removed, or `None` if it is gone. An empty file may be a write that was cut short.
    pub fn is_removable(&self, relative: &str) -> Option<bool> {
        self.head(relative).map(|head| head.is_empty() || is_marked_by_crdsmith(&head))
    }

    /// Whether there is a file that is not listed and lacks crdsmith's mark.
    pub fn is_from_user(&self, relative: &str) -> bool {
        !self.list.paths.contains(relative) && self.head(relative).is_some_and(|head| !is_marked_by_crdsmith(&head))
    }

    pub fn is_from_crdsmith(&self, relative: &str) -> bool {
        self.head(relative).is_some_and(|head| is_marked_by_crdsmith(&head))
    }

    pub fn is_from_crd2pulumi(&self, relative: &str) -> bool {
        self.head(relative).is_some_and(|head| is_marked_by_crd2pulumi(&head))
    }

    /// Removes files, and the folders that this leaves empty.
    pub fn remove(&self, paths: &BTreeSet<String>) -> Result<(), Box<Diagnostic>> {
        for relative in paths {
            let path = self.path(relative);
            fs::remove_file(&path).map_err(|error| Diagnostic::io(&path, &error))?;
            self.remove_empty_folders_above(relative);
        }
        Ok(())
    }

    /// Removes the empty folders on the way to a file that does not exist.
    pub fn remove_empty_folders_above(&self, relative: &str) {
        for subfolder in relative.rmatch_indices('/').map(|(slash, _)| &relative[..slash]) {
            match self.check_subfolder(subfolder, false) {
                Ok(true) if fs::remove_dir(self.path(subfolder)).is_ok() => {
                    self.checked_subfolders.remove(subfolder);
                }
                Ok(false) => {}
                _ => return,
            }
        }
    }

    pub fn replace_list<'p>(&self, paths: impl IntoIterator<Item = &'p str>) -> Result<(), Box<Diagnostic>> {
        list::replace(&self.root, paths).map_err(|error| Diagnostic::io(&self.path(LIST), &error).into())
    }

    /// Appends those of `paths` that the list did not have when the folder was opened.
    pub fn extend_list<'p>(&self, paths: impl Iterator<Item = &'p str>) -> Result<(), Box<Diagnostic>> {
        let unlisted = paths.filter(|&path| !self.list.paths.contains(path));
        list::append(&self.root, unlisted).map_err(|error| Diagnostic::io(&self.path(LIST), &error).into())
    }

    /// The first bytes of a regular file that is really inside the folder.
    fn head(&self, relative: &str) -> Option<Vec<u8>> {
        let path = self.path(relative);
        if !self.check_subfolder(parent(relative), false).ok()? || !path.symlink_metadata().ok()?.is_file() {
            return None;
        }
        let mut head = Vec::new();
        File::open(path).ok()?.take(HEAD_BYTES as u64).read_to_end(&mut head).ok()?;
        Some(head)
    }

    /// Whether a subfolder exists, after creating it if `create` is set. Anything else in its place is an error.
    fn check_subfolder(&self, relative: &str, create: bool) -> Result<bool, Box<Diagnostic>> {
        if relative.is_empty() || self.checked_subfolders.contains(relative) {
            return Ok(true);
        }
        if !self.check_subfolder(parent(relative), create)? {
            return Ok(false);
        }
        let path = self.path(relative);
        let is_folder = match create.then(|| fs::create_dir(&path)) {
            Some(Ok(())) => Ok(true),
            Some(Err(error)) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
            _ => path.symlink_metadata().map(|metadata| metadata.is_dir()),
        };
        match is_folder {
            Ok(true) if !self.was_empty && path.join(LIST).exists() => Err(another_sdk_at(&path).into()),
            Ok(true) => {
                self.checked_subfolders.insert(relative.to_owned());
                Ok(true)
            }
            Ok(false) => Err(in_the_way(&path, "a link or a file is where a generated folder belongs", "move it away")),
            Err(error) if error.kind() == io::ErrorKind::NotFound && !create => Ok(false),
            Err(error) => Err(Diagnostic::io(&path, &error).into()),
        }
    }
}

pub(crate) fn another_sdk_at(path: &Path) -> Diagnostic {
    let message = "another SDK is where a generated folder belongs";
    Diagnostic::error(codes::OVERLAPPING_OUTPUTS, message, "move one of the two").about(path)
}

fn in_the_way(path: &Path, message: &str, help: &str) -> Box<Diagnostic> {
    Diagnostic::error(codes::PATH_IN_THE_WAY, message, help).about(path).into()
}

fn parent(relative: &str) -> &str {
    relative.rsplit_once('/').map_or("", |(parent, _)| parent)
}

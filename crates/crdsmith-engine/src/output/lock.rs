//! Keeps two runs out of one folder, without leaving a file in it.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crdsmith_diagnostic::{Diagnostic, codes};
use same_file::Handle;

use crate::output::mode::Mode;

/// The locks that a run holds. Each lock takes a file descriptor.
#[derive(Default)]
pub(crate) struct FolderLocks {
    handles: Vec<Handle>,
    /// The folders that were created in order to be locked, each after its parent.
    created: Vec<PathBuf>,
}

impl FolderLocks {
    /// Waits for other runs in the folder to end. A folder that is created here and stays empty is removed again.
    pub fn lock(&mut self, root: &Path, mode: Mode) -> Result<(), Box<Diagnostic>> {
        // A run that wrote nothing removes the folders that it created, perhaps while this run waits for one of them.
        const ATTEMPTS: usize = 100;
        for attempt in 1..=ATTEMPTS {
            if mode == Mode::Write {
                let may_be_a_race =
                    |error: &io::Error| matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::AlreadyExists);
                match self.create(root) {
                    Err(error) if may_be_a_race(&error) && attempt < ATTEMPTS => continue,
                    created => created.map_err(|error| Diagnostic::io(root, &error))?,
                }
            }
            let handle = match open(root) {
                Ok(handle) => handle,
                Err(error) if error.kind() == io::ErrorKind::NotFound && mode == Mode::Write => continue,
                // Reading the folder will tell what is wrong with it.
                Err(_) => break,
            };
            // Two paths can differ and still be one folder: through a mount, or where case is ignored.
            if self.handles.contains(&handle) {
                let message = "this is also the folder of another output, under another name";
                let help = "give each SDK a folder of its own";
                return Err(Diagnostic::error(codes::OVERLAPPING_OUTPUTS, message, help).about(root).into());
            }
            // Some network file systems have no locks. A run without a lock is better than no run.
            let _ = if mode == Mode::Write { handle.as_file().lock() } else { handle.as_file().lock_shared() };
            if open(root).is_ok_and(|current| current == handle) {
                self.handles.push(handle);
                break;
            }
        }
        Ok(())
    }

    fn create(&mut self, root: &Path) -> io::Result<()> {
        let missing: Vec<_> = root.ancestors().take_while(|folder| !folder.exists()).map(Path::to_owned).collect();
        self.created.extend(missing.into_iter().rev());
        fs::create_dir_all(root)
    }
}

impl Drop for FolderLocks {
    fn drop(&mut self) {
        for folder in self.created.iter().rev() {
            // This fails, as it should, once anything has been written.
            let _ = fs::remove_dir(folder);
        }
    }
}

#[cfg(unix)]
fn open(root: &Path) -> io::Result<Handle> {
    // Opening a pipe would wait for a writer.
    Handle::from_file(File::open(root.join("."))?)
}

/// Only Unix can lock a folder itself.
#[cfg(not(unix))]
fn open(root: &Path) -> io::Result<Handle> {
    let name = blake3::hash(root.canonicalize()?.as_os_str().as_encoded_bytes()).to_hex();
    let path = std::env::temp_dir().join(format!("crdsmith-{}.lock", &name[..32]));
    Handle::from_file(File::options().write(true).create(true).truncate(false).open(path)?)
}

#[cfg(test)]
mod tests {
    use super::{FolderLocks, Mode};

    #[test]
    fn a_second_name_for_a_locked_folder_is_refused_without_waiting() {
        let root = tempfile::tempdir().unwrap();
        let mut locks = FolderLocks::default();
        locks.lock(&root.path().join("sdk"), Mode::Write).unwrap();
        let error = locks.lock(&root.path().join("sdk/../sdk"), Mode::Write).unwrap_err();
        assert!(error.message.contains("another output"));
    }

    #[test]
    fn folders_that_stay_empty_are_removed_with_the_parent_that_they_share() {
        let root = tempfile::tempdir().unwrap();
        let mut locks = FolderLocks::default();
        for folder in ["sdk/p/go", "sdk/p/java", "sdk/q/go"] {
            locks.lock(&root.path().join(folder), Mode::Write).unwrap();
        }
        drop(locks);
        assert!(!root.path().join("sdk").exists());
    }
}

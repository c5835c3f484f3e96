//! Keeps two runs out of one folder, without leaving a file in it.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::output::mode::Mode;

pub(super) struct Lock {
    _handle: Option<File>,
    /// The folders that were created in order to be locked, innermost first.
    created: Vec<PathBuf>,
}

impl Lock {
    pub fn take(root: &Path, mode: Mode) -> io::Result<Self> {
        let mut created = Vec::new();
        if mode == Mode::Write {
            created.extend(root.ancestors().take_while(|folder| !folder.exists()).map(Path::to_owned));
            fs::create_dir_all(root)?;
        }
        let handle = handle(root).ok();
        // Some network file systems have no locks. A run without a lock is better than no run.
        let _ = handle.as_ref().map(if mode == Mode::Write { File::lock } else { File::lock_shared });
        Ok(Self { _handle: handle, created })
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // This fails, as it should, once anything has been written.
        let _ = self.created.iter().try_for_each(fs::remove_dir);
    }
}

#[cfg(unix)]
fn handle(root: &Path) -> io::Result<File> {
    // Opening a pipe would wait for a writer.
    File::open(root.join("."))
}

/// Only Unix can lock a folder itself.
#[cfg(not(unix))]
fn handle(root: &Path) -> io::Result<File> {
    let name = blake3::hash(root.canonicalize()?.as_os_str().as_encoded_bytes()).to_hex();
    File::create(std::env::temp_dir().join(format!("crdsmith-{}.lock", &name[..32])))
}

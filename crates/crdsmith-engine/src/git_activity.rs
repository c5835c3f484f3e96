//! Notices when git is changing the working tree that holds an output, so that watch mode can keep out of its way.
//!
//! Git creates `index.lock` before it changes files in a working tree, and renames it to `index` afterwards.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::cache::stamp::Stamp;

/// An older `index.lock` was left by a crash, or belongs to a `git commit` that waits for its editor.
const LONGEST_LOCK: Duration = Duration::from_secs(10);
/// A rebase or a script takes the lock again for each of its steps.
const PAUSE_BETWEEN_STEPS: Duration = Duration::from_millis(100);

/// Some repositories, as they were at one moment.
pub(crate) struct GitActivity {
    /// The path of each repository's index, with the stamp that the index had.
    indexes: Vec<(PathBuf, Option<Stamp>)>,
    has_interrupted: AtomicBool,
}

impl GitActivity {
    /// Looks at the repositories that hold any of these absolute paths.
    pub fn around(paths: &[PathBuf]) -> Self {
        let folders: BTreeSet<_> = paths.iter().flat_map(|path| path.ancestors()).collect();
        let indexes = folders.into_iter().filter_map(index_path).map(|index| {
            let stamp = stamp_of(&index);
            (index, stamp)
        });
        Self { indexes: indexes.collect(), has_interrupted: AtomicBool::new(false) }
    }

    /// Whether a git command seems to be at work now.
    pub fn is_busy(&self) -> bool {
        self.is_locked() || self.indexes.iter().any(|(index, _)| is_younger_than(index, PAUSE_BETWEEN_STEPS))
    }

    /// Whether git may have changed files since [`GitActivity::around`]. Once this is true, it stays true.
    pub fn has_interrupted(&self) -> bool {
        if self.is_locked() || self.indexes.iter().any(|(index, stamp)| stamp_of(index) != *stamp) {
            self.has_interrupted.store(true, Ordering::Relaxed);
        }
        self.has_interrupted.load(Ordering::Relaxed)
    }

    fn is_locked(&self) -> bool {
        self.indexes.iter().any(|(index, _)| is_younger_than(&index.with_extension("lock"), LONGEST_LOCK))
    }
}

/// The index of the repository whose working tree starts at `folder`, if there is such a repository.
fn index_path(folder: &Path) -> Option<PathBuf> {
    let dot_git = folder.join(".git");
    let metadata = dot_git.metadata().ok()?;
    if !metadata.is_file() {
        return Some(dot_git.join("index"));
    }
    // In a submodule or a linked worktree, `.git` is a file that names the real folder.
    let text = fs::read_to_string(dot_git).ok()?;
    Some(folder.join(text.strip_prefix("gitdir:")?.trim()).join("index"))
}

fn stamp_of(path: &Path) -> Option<Stamp> {
    path.metadata().ok().as_ref().map(Stamp::of)
}

fn is_younger_than(path: &Path, limit: Duration) -> bool {
    let modified = path.metadata().and_then(|metadata| metadata.modified());
    // A file server's clock may be ahead of this machine's.
    modified.is_ok_and(|time| time.elapsed().unwrap_or_else(|ahead| ahead.duration()) < limit)
}

#[cfg(test)]
mod tests {
    use std::fs::{self, File};
    use std::time::SystemTime;

    use super::{GitActivity, LONGEST_LOCK};

    #[test]
    fn a_checkout_in_a_linked_worktree_is_noticed_after_it_has_ended() {
        let root = tempfile::tempdir().unwrap();
        let path = |relative| root.path().join(relative);
        fs::create_dir(path("tree")).unwrap();
        fs::create_dir(path("meta")).unwrap();
        fs::write(path("tree/.git"), "gitdir: ../meta\n").unwrap();
        let git = GitActivity::around(&[path("tree/sdk")]);
        assert!(!git.has_interrupted());
        fs::write(path("meta/index"), "").unwrap();
        assert!(git.has_interrupted());
    }

    #[test]
    fn an_abandoned_lock_is_ignored() {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir(root.path().join(".git")).unwrap();
        let lock = File::create(root.path().join(".git/index.lock")).unwrap();
        let git = GitActivity::around(&[root.path().join("sdk")]);
        assert!(git.is_busy());
        lock.set_modified(SystemTime::now() - LONGEST_LOCK).unwrap();
        assert!(!git.is_busy() && !git.has_interrupted());
    }
}

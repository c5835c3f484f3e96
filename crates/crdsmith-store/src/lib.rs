//! The cache folder: bytes under keys, each in a file with a checksum.
//!
//! An entry that cannot be read is a miss, and an entry that cannot be written costs only speed. The user may name any
//! folder as the cache, so this crate removes only files whose names have the form that it gives.
//!
//! [`write_atomically`] replaces any other file in the way that an entry is replaced.

mod atomic;

use std::cmp::Reverse;
use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, SystemTime};

pub use atomic::{TEMPORARY_PREFIX, write_atomically};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
const MAX_IDLE_TIME: Duration = DAY.saturating_mul(30);
const MAX_BYTES: u64 = 1 << 30;
/// [`Shelf::Contents`] is swept after this long, or after [`BYTES_BETWEEN_SWEEPS`].
const TIME_BETWEEN_SWEEPS: Duration = Duration::from_secs(60 * 60);
const BYTES_BETWEEN_SWEEPS: u64 = 64 << 20;
/// The key of an empty entry whose age is the time since [`Shelf::Contents`] was swept.
const LAST_SWEEP: &[u8] = b"last sweep";

/// A cache folder. The default store has no folder and keeps nothing.
#[derive(Clone, Debug, Default)]
pub struct Store {
    root: Option<PathBuf>,
    /// What this store and its clones have written since they swept [`Shelf::Contents`].
    new_bytes: Arc<AtomicU64>,
}

/// The subfolder of the cache that an entry is in.
#[derive(Clone, Copy, Debug)]
pub enum Shelf {
    /// Records of the files in an output folder, and of the sources that those files came from.
    Outputs,
    /// Downloads, the files of git commits, and rendered charts.
    Downloads,
    /// What was computed from some content, under the hash of that content. This shelf has many small entries.
    Contents,
}

impl Shelf {
    /// Every shelf.
    pub const ALL: [Self; 3] = [Self::Outputs, Self::Downloads, Self::Contents];

    /// The name of the shelf's folder.
    pub fn name(self) -> &'static str {
        match self {
            Self::Outputs => "outputs",
            Self::Downloads => "downloads",
            Self::Contents => "contents",
        }
    }
}

impl Store {
    /// A store in this folder. With no folder, the store keeps nothing.
    pub fn new(folder: Option<&Path>) -> Self {
        Self { root: folder.map(Path::to_owned), new_bytes: Arc::default() }
    }

    /// Whether the store has a folder to keep entries in.
    pub fn keeps(&self) -> bool {
        self.root.is_some()
    }

    /// The bytes last put under a key, if their checksum is right.
    pub fn get(&self, shelf: Shelf, key: &[u8]) -> Option<Vec<u8>> {
        let path = self.path(shelf, key)?;
        let mut bytes = fs::read(&path).ok()?;
        let checksum = bytes.split_off(bytes.len().checked_sub(blake3::OUT_LEN)?);
        // The modification time stands for the last use.
        if path.metadata().is_ok_and(|metadata| idle_time(&metadata) > DAY) {
            let _ = File::options().write(true).open(path).and_then(|file| file.set_modified(SystemTime::now()));
        }
        (blake3::hash(&bytes) == *checksum).then_some(bytes)
    }

    /// Whether there is an entry under a key. The entry is not read, so it may still be damaged.
    pub fn has(&self, shelf: Shelf, key: &[u8]) -> bool {
        self.path(shelf, key).is_some_and(|path| path.is_file())
    }

    /// Adds or replaces an entry, and returns whether that worked.
    pub fn put(&self, shelf: Shelf, key: &[u8], bytes: &[u8]) -> bool {
        // The next sweep would remove a larger entry, and every older entry with it.
        let fits = (bytes.len() + blake3::OUT_LEN) as u64 <= MAX_BYTES;
        let Some(path) = self.path(shelf, key).filter(|_| fits) else { return false };
        let checksum = blake3::hash(bytes);
        self.new_bytes.fetch_add(bytes.len() as u64, Ordering::Relaxed);
        fs::create_dir_all(path.parent().unwrap_or(&path)).is_ok()
            && atomic::write_privately(&path, &[bytes, checksum.as_bytes()]).is_ok()
    }

    /// Removes entries that were not used for 30 days, then the least recently used entries until 1 GiB is left.
    ///
    /// [`Shelf::Contents`] has 1 GiB of its own, so that its entries never displace a download that `--offline` needs.
    /// Listing that shelf would slow down a short run, so the shelf is swept only now and then.
    pub fn sweep(&self) {
        self.sweep_to(&[Shelf::Outputs, Shelf::Downloads], MAX_BYTES);
        if self.is_sweep_of_contents_due() {
            self.sweep_to(&[Shelf::Contents], MAX_BYTES);
            self.put(Shelf::Contents, LAST_SWEEP, &[]);
            self.new_bytes.store(0, Ordering::Relaxed);
        }
    }

    /// Removes every entry, and returns their total size in bytes.
    pub fn clear(&self) -> io::Result<u64> {
        let entries = self.entries(&Shelf::ALL).into_iter();
        entries.map(|(path, metadata)| fs::remove_file(path).map(|()| metadata.len())).sum()
    }

    fn is_sweep_of_contents_due(&self) -> bool {
        let last_sweep = self.path(Shelf::Contents, LAST_SWEEP).and_then(|path| path.metadata().ok());
        let is_long_ago = last_sweep.is_none_or(|metadata| idle_time(&metadata) > TIME_BETWEEN_SWEEPS);
        let new_bytes = self.new_bytes.load(Ordering::Relaxed);
        new_bytes > BYTES_BETWEEN_SWEEPS || (new_bytes > 0 && is_long_ago)
    }

    fn sweep_to(&self, shelves: &[Shelf], max_bytes: u64) {
        let mut entries = self.entries(shelves);
        entries.sort_by_key(|(_, metadata)| Reverse(metadata.modified().ok()));
        let mut bytes = 0;
        for (path, metadata) in entries {
            bytes += metadata.len();
            if bytes > max_bytes || idle_time(&metadata) > MAX_IDLE_TIME {
                let _ = fs::remove_file(path);
            }
        }
    }

    /// Every file on these shelves that this crate wrote.
    fn entries(&self, shelves: &[Shelf]) -> Vec<(PathBuf, Metadata)> {
        let mut entries = Vec::new();
        for &shelf in shelves {
            let Some(Ok(children)) = self.folder(shelf).map(fs::read_dir) else { continue };
            for child in children.flatten() {
                if child.file_name().to_str().is_some_and(is_entry_name)
                    && let Ok(metadata) = child.metadata()
                    && metadata.is_file()
                {
                    entries.push((child.path(), metadata));
                }
            }
        }
        entries
    }

    fn folder(&self, shelf: Shelf) -> Option<PathBuf> {
        Some(self.root.as_ref()?.join(shelf.name()))
    }

    fn path(&self, shelf: Shelf, key: &[u8]) -> Option<PathBuf> {
        Some(self.folder(shelf)?.join(&blake3::hash(key).to_hex()[..32]))
    }
}

/// Whether a name is the hash of a key, or belongs to a temporary file that a killed run left.
fn is_entry_name(name: &str) -> bool {
    let is_hash = matches!(name.len(), 32 | 64) && name.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_hash || name.starts_with(atomic::TEMPORARY_PREFIX)
}

/// The time since an entry was last used.
fn idle_time(metadata: &Metadata) -> Duration {
    metadata.modified().ok().and_then(|time| time.elapsed().ok()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sweeping_removes_idle_and_excess_entries_but_no_file_of_the_user() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::new(Some(folder.path()));
        for (key, days) in [("new", 0), ("used", 40), ("older", 5), ("old", 3), ("idle", 31)] {
            assert!(store.put(Shelf::Downloads, key.as_bytes(), &[0; 68]));
            let file = File::options().write(true).open(store.path(Shelf::Downloads, key.as_bytes()).unwrap());
            file.unwrap().set_modified(SystemTime::now() - DAY * days).unwrap();
        }
        let users = folder.path().join("downloads/notes.txt");
        fs::write(&users, "mine").unwrap();
        let has = |key: &str| store.path(Shelf::Downloads, key.as_bytes()).unwrap().exists();
        store.get(Shelf::Downloads, b"used").unwrap();

        store.sweep();
        assert_eq!(["used", "older", "idle"].map(has), [true, true, false]);
        store.sweep_to(&[Shelf::Downloads], 300);
        assert_eq!(["new", "used", "old", "older"].map(has), [true, true, true, false]);
        // The record of the last sweep is a checksum alone.
        assert_eq!(store.clear().unwrap(), 300 + 32);
        assert!(users.exists() && !has("new"));
    }

    #[test]
    fn contents_are_swept_once_in_a_while() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::new(Some(folder.path()));
        let survives_sweep = |key: &[u8]| {
            store.put(Shelf::Contents, key, b"value");
            make_old(&store, key);
            store.sweep();
            store.path(Shelf::Contents, key).unwrap().exists()
        };
        assert!(!survives_sweep(b"first"));
        assert!(survives_sweep(b"soon after"));
        make_old(&store, LAST_SWEEP);
        assert!(!survives_sweep(b"much later"));
        store.new_bytes.store(BYTES_BETWEEN_SWEEPS, Ordering::Relaxed);
        assert!(!survives_sweep(b"after many bytes"));
    }

    fn make_old(store: &Store, key: &[u8]) {
        let file = File::options().write(true).open(store.path(Shelf::Contents, key).unwrap());
        file.unwrap().set_modified(SystemTime::now() - MAX_IDLE_TIME - DAY).unwrap();
    }

    #[test]
    fn a_damaged_entry_is_a_miss() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::new(Some(folder.path()));
        store.put(Shelf::Outputs, b"key", b"value");
        assert_eq!(store.get(Shelf::Outputs, b"key").unwrap(), b"value");
        let path = store.path(Shelf::Outputs, b"key").unwrap();
        let whole = fs::read(&path).unwrap();
        for damaged in [&whole[1..], &whole[..9], &[]] {
            fs::write(&path, damaged).unwrap();
            assert_eq!(store.get(Shelf::Outputs, b"key"), None);
        }
    }
}

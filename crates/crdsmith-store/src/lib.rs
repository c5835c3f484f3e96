//! The cache folder: bytes under keys, each in a file with a checksum.
//!
//! Whatever cannot be read is a miss, and whatever cannot be written costs only speed. The user may name any folder
//! as the cache, so only files with the names that this crate gives are ever removed.

use std::cmp::Reverse;
use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
const MOST_IDLE: Duration = DAY.saturating_mul(30);
const MOST_BYTES: u64 = 1 << 30;
const TEMPORARY: &str = ".crdsmith-";

/// A cache folder, or the lack of one.
#[derive(Clone, Debug, Default)]
pub struct Store(Option<PathBuf>);

/// What an entry is for.
#[derive(Clone, Copy, Debug)]
pub enum Shelf {
    /// What is known of an output folder.
    Outputs,
    /// What a source gave.
    Downloads,
}

impl Store {
    /// With no folder, nothing is kept.
    pub fn new(folder: Option<&Path>) -> Self {
        Self(folder.map(Path::to_owned))
    }

    /// Whether there is a folder.
    pub fn keeps(&self) -> bool {
        self.0.is_some()
    }

    /// The bytes last put under a key, if they are whole.
    pub fn get(&self, shelf: Shelf, key: &[u8]) -> Option<Vec<u8>> {
        let path = self.path(shelf, key)?;
        let mut bytes = fs::read(&path).ok()?;
        let checksum = bytes.split_off(bytes.len().checked_sub(blake3::OUT_LEN)?);
        // The modification time stands for the last use.
        if path.metadata().is_ok_and(|metadata| idle(&metadata) > DAY) {
            let _ = File::options().write(true).open(path).and_then(|file| file.set_modified(SystemTime::now()));
        }
        (blake3::hash(&bytes) == *checksum).then_some(bytes)
    }

    /// Replaces an entry by a rename, and says whether that worked.
    pub fn put(&self, shelf: Shelf, key: &[u8], bytes: &[u8]) -> bool {
        let write = |path: PathBuf| {
            let folder = path.parent().unwrap_or(&path);
            fs::create_dir_all(folder)?;
            let mut file = tempfile::Builder::new().prefix(TEMPORARY).tempfile_in(folder)?;
            file.write_all(bytes)?;
            file.write_all(blake3::hash(bytes).as_bytes())?;
            io::Result::Ok(file.persist(path)?)
        };
        self.path(shelf, key).is_some_and(|path| write(path).is_ok())
    }

    /// Removes what has been idle for 30 days, and the least recently used of what is past 1 GiB.
    pub fn sweep(&self) {
        self.sweep_to(MOST_BYTES);
    }

    /// Removes every entry, and gives the count of their bytes.
    pub fn clear(&self) -> io::Result<u64> {
        self.entries().map(|(path, metadata)| fs::remove_file(path).map(|()| metadata.len())).sum()
    }

    fn sweep_to(&self, most_bytes: u64) {
        let mut entries: Vec<_> = self.entries().collect();
        entries.sort_by_key(|(_, metadata)| Reverse(metadata.modified().ok()));
        let mut bytes = 0;
        for (path, metadata) in entries {
            bytes += metadata.len();
            if bytes > most_bytes || idle(&metadata) > MOST_IDLE {
                let _ = fs::remove_file(path);
            }
        }
    }

    fn entries(&self) -> impl Iterator<Item = (PathBuf, Metadata)> {
        let folders = [Shelf::Outputs, Shelf::Downloads].map(|shelf| fs::read_dir(self.folder(shelf)?).ok());
        let is_hash = |name: &str| matches!(name.len(), 32 | 64) && name.bytes().all(|it| it.is_ascii_hexdigit());
        let entries = folders.into_iter().flatten().flatten().flatten();
        entries
            .filter(move |entry| entry.file_name().to_str().is_some_and(|it| is_hash(it) || it.starts_with(TEMPORARY)))
            .filter_map(|entry| Some((entry.path(), entry.metadata().ok().filter(Metadata::is_file)?)))
    }

    fn folder(&self, shelf: Shelf) -> Option<PathBuf> {
        Some(self.0.as_ref()?.join(match shelf {
            Shelf::Outputs => "outputs",
            Shelf::Downloads => "downloads",
        }))
    }

    fn path(&self, shelf: Shelf, key: &[u8]) -> Option<PathBuf> {
        Some(self.folder(shelf)?.join(&blake3::hash(key).to_hex()[..32]))
    }
}

fn idle(metadata: &Metadata) -> Duration {
    metadata.modified().ok().and_then(|time| time.elapsed().ok()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_idle_and_the_excess_go_and_a_users_file_stays() {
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
        store.sweep_to(300);
        assert_eq!(["new", "used", "old", "older"].map(has), [true, true, true, false]);
        assert_eq!(store.clear().unwrap(), 300);
        assert!(users.exists() && !has("new"));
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

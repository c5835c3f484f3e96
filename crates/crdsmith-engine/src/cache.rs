//! What is remembered between processes: one file for each output folder.
//!
//! The cache is disposable. Whatever cannot be read is a miss, and whatever cannot be written costs only speed.
//! It needs no lock or dirty flag, because every record is checked against the files that it describes.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use blake3::Hash;
use crdsmith_db::Summary;
use crdsmith_emit::Warning;
use serde::{Deserialize, Serialize};

use crate::stamp::Stamp;

/// The sources of every crate that all units depend on.
pub(crate) const FINGERPRINTS: [&str; 5] = [
    crdsmith_schema::FINGERPRINT,
    crdsmith_model::FINGERPRINT,
    crdsmith_emit::FINGERPRINT,
    crdsmith_db::FINGERPRINT,
    env!("CRDSMITH_FINGERPRINT"),
];

/// What is known of the sources that an output was made from.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Sources {
    /// A hash of each file's path, with its stamp and the hash of its content.
    pub files: Vec<(Hash, Stamp, Hash)>,
    pub summaries: Vec<(Hash, Arc<Summary>)>,
}

/// The units last written to an output folder, by module.
pub(crate) type Units = BTreeMap<String, UnitRecord>;

#[derive(Serialize, Deserialize)]
pub(crate) struct UnitRecord {
    pub key: Hash,
    pub files: Vec<FileRecord>,
    pub warnings: Vec<Warning>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct FileRecord {
    pub path: String,
    pub hash: Hash,
    pub stamp: Option<Stamp>,
}

/// The cache file of one output folder.
#[derive(Default)]
pub(crate) struct CacheFile {
    path: Option<PathBuf>,
    /// The checksum of what it holds, so that a run with no change does not write it.
    checksum: Option<Hash>,
}

impl CacheFile {
    pub fn open(cache_dir: Option<&Path>, output: &Path) -> (Self, Sources, Units) {
        let name = blake3::hash(output.as_os_str().as_encoded_bytes()).to_hex();
        let path = cache_dir.map(|folder| folder.join("outputs").join(&name[..32]));
        let read = || {
            let bytes = std::fs::read(path.as_ref()?).ok()?;
            let (stored, body) = bytes.split_at_checked(blake3::OUT_LEN)?;
            let checksum = Some(checksum(body)).filter(|checksum| *checksum == *stored)?;
            Some((checksum, postcard::from_bytes(body).ok()?))
        };
        let (checksum, content) = read().unzip();
        let (sources, units) = content.unwrap_or_default();
        (Self { path, checksum }, sources, units)
    }

    pub fn save(&mut self, sources: &Sources, units: &Units) {
        let Some(path) = &self.path else { return };
        let Ok(body) = postcard::to_stdvec(&(sources, units)) else { return };
        let checksum = checksum(&body);
        if self.checksum != Some(checksum) && replace(path, &[checksum.as_bytes(), &body]).is_ok() {
            self.checksum = Some(checksum);
        }
    }
}

/// Covers the fingerprints, so that another build's file is a miss before it is decoded.
fn checksum(body: &[u8]) -> Hash {
    blake3::Hasher::new().update(FINGERPRINTS.concat().as_bytes()).update(body).finalize()
}

fn replace(path: &Path, parts: &[&[u8]]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    parts.iter().try_for_each(|part| file.write_all(part))?;
    file.persist(path)?;
    Ok(())
}

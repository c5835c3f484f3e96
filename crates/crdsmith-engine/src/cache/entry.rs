//! The cache folder's entry for one output.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use blake3::Hash;
use crdsmith_store::{Shelf, Store};

use crate::cache::records::UnitRecords;
use crate::cache::sources::SourceRecords;

/// The sources of every crate that all units depend on.
pub(crate) const FINGERPRINTS: [&str; 6] = [
    crdsmith_diagnostic::FINGERPRINT,
    crdsmith_schema::FINGERPRINT,
    crdsmith_model::FINGERPRINT,
    crdsmith_emit::FINGERPRINT,
    crdsmith_db::FINGERPRINT,
    env!("CRDSMITH_FINGERPRINT"),
];

/// Entries by the real path of their output.
pub(crate) type CacheEntries = HashMap<PathBuf, CacheEntry>;

/// What is remembered of one output. On disk, the entry also has the records of the output's sources.
pub(crate) struct CacheEntry {
    pub units: UnitRecords,
    key: Vec<u8>,
    /// The hash of the bytes on disk, so that equal bytes are not written again.
    saved: Option<Hash>,
}

impl CacheEntry {
    /// An entry that is missing or damaged is empty.
    pub fn load(store: &Store, output: &Path) -> (Self, SourceRecords) {
        let key = output.as_os_str().as_encoded_bytes().to_owned();
        let bytes = store.get(Shelf::Outputs, &key);
        // Another build's entry is a miss before it is decoded.
        let body = bytes.as_ref().and_then(|bytes| bytes.strip_prefix(FINGERPRINTS.concat().as_bytes()));
        let (sources, units) = body.and_then(|body| postcard::from_bytes(body).ok()).unwrap_or_default();
        (Self { units, key, saved: bytes.as_deref().map(blake3::hash) }, sources)
    }

    pub fn save(&mut self, store: &Store, sources: &SourceRecords) {
        let Ok(bytes) = postcard::to_extend(&(sources, &self.units), FINGERPRINTS.concat().into_bytes()) else {
            return;
        };
        let hash = Some(blake3::hash(&bytes));
        if self.saved != hash && store.put(Shelf::Outputs, &self.key, &bytes) {
            self.saved = hash;
        }
    }
}

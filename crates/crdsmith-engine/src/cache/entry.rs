//! The cache folder's entry for one output.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use blake3::Hash;
use crdsmith_store::{Shelf, Store};

use crate::cache::build::BUILD;
use crate::cache::records::UnitRecords;
use crate::cache::sources::SourceRecords;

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
        let body = bytes.as_ref().and_then(|bytes| bytes.strip_prefix(BUILD.as_bytes()));
        let (sources, units) = body.and_then(|body| postcard::from_bytes(body).ok()).unwrap_or_default();
        (Self { units, key, saved: bytes.as_deref().map(blake3::hash) }, sources)
    }

    pub fn save(&mut self, store: &Store, sources: &SourceRecords) {
        let Ok(bytes) = postcard::to_extend(&(sources, &self.units), BUILD.as_bytes().to_vec()) else {
            return;
        };
        let hash = Some(blake3::hash(&bytes));
        if self.saved != hash && store.put(Shelf::Outputs, &self.key, &bytes) {
            self.saved = hash;
        }
    }
}

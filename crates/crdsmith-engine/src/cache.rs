//! What is remembered between processes: one entry for each output folder.
//!
//! It needs no lock or dirty flag, because every record is checked against the files that it describes.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use blake3::Hash;
use crdsmith_db::Summary;
use crdsmith_emit::{Exports, Warning};
use crdsmith_store::{Shelf, Store};
use serde::{Deserialize, Serialize};

use crate::stamp::Stamp;

/// The sources of every crate that all units depend on.
pub(crate) const FINGERPRINTS: [&str; 6] = [
    crdsmith_diagnostic::FINGERPRINT,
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
    pub exports: Exports,
    pub imports: Exports,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct FileRecord {
    pub path: String,
    pub hash: Hash,
    pub stamp: Option<Stamp>,
}

/// The entry of one output folder.
pub(crate) struct CacheFile {
    store: Store,
    key: Vec<u8>,
    /// The hash of what it holds, so that a run with no change does not write it.
    held: Option<Hash>,
}

impl CacheFile {
    pub fn open(store: Store, output: &Path) -> (Self, Sources, Units) {
        let key = output.as_os_str().as_encoded_bytes().to_owned();
        let bytes = store.get(Shelf::Outputs, &key);
        // Another build's entry is a miss before it is decoded.
        let body = bytes.as_ref().and_then(|bytes| bytes.strip_prefix(FINGERPRINTS.concat().as_bytes()));
        let (sources, units) = body.and_then(|body| postcard::from_bytes(body).ok()).unwrap_or_default();
        (Self { store, key, held: bytes.as_deref().map(blake3::hash) }, sources, units)
    }

    pub fn save(&mut self, sources: &Sources, units: &Units) {
        let Ok(bytes) = postcard::to_extend(&(sources, units), FINGERPRINTS.concat().into_bytes()) else { return };
        let hash = Some(blake3::hash(&bytes));
        if self.held != hash && self.store.put(Shelf::Outputs, &self.key, &bytes) {
            self.held = hash;
        }
    }
}

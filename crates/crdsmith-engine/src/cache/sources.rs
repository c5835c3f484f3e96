//! What is remembered of source files, so that an unchanged file is neither read nor parsed.

use std::path::Path;
use std::sync::Arc;

use blake3::Hash;
use crdsmith_db::{Summaries, Summary};
use crdsmith_sources::{Body, Input};
use dashmap::DashMap;
use serde::{Deserialize, Serialize};

use crate::cache::stamp::Stamp;

/// Everything that an engine knows of source files. All threads share it.
#[derive(Default)]
pub(crate) struct SourceCache {
    /// Each file's stamp and content hash, by a hash of its path.
    files: DashMap<Hash, (Stamp, Hash), foldhash::fast::RandomState>,
    pub summaries: Arc<Summaries>,
}

/// The part of a [`SourceCache`] that is saved with one output.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct SourceRecords {
    files: Vec<(Hash, (Stamp, Hash))>,
    summaries: Vec<(Hash, Arc<Summary>)>,
}

impl SourceRecords {
    pub fn is_empty(&self) -> bool {
        self.summaries.is_empty()
    }
}

impl SourceCache {
    /// The content hash of a file that still has its recorded stamp, if the summary of that content is known too.
    pub fn content_hash(&self, path: &Path, stamp: Stamp) -> Option<Hash> {
        let (recorded, hash) = *self.files.get(&path_key(path))?;
        (recorded == stamp && self.summaries.contains_key(&hash)).then_some(hash)
    }

    pub fn set_content_hash(&self, path: &Path, stamp: Stamp, hash: Hash) {
        self.files.insert(path_key(path), (stamp, hash));
    }

    pub fn summary(&self, hash: &Hash) -> Option<Arc<Summary>> {
        self.summaries.get(hash).map(|summary| Arc::clone(&summary))
    }

    /// Adds saved records, except where something newer is known.
    pub fn restore(&self, records: SourceRecords) {
        for (path, file) in records.files {
            self.files.entry(path).or_insert(file);
        }
        for (content, summary) in records.summaries {
            self.summaries.entry(content).or_insert(summary);
        }
    }

    /// The records of some inputs, each given with the hash of its content.
    pub fn records_of<'a>(&self, inputs: impl Iterator<Item = (&'a Input, Hash)>) -> SourceRecords {
        let mut records = SourceRecords::default();
        for (input, hash) in inputs {
            if let Body::File(path) = &input.body {
                let key = path_key(path);
                records.files.extend(self.files.get(&key).map(|file| (key, *file)));
            }
            records.summaries.extend(self.summary(&hash).map(|summary| (hash, summary)));
        }
        records
    }

    /// Forgets the summaries that no file of the current run has, so that a long-lived engine does not grow.
    pub fn forget_unused(&self) {
        self.summaries.retain(|_, summary| Arc::strong_count(summary) > 1);
    }
}

/// Paths need not be text, and the cache uses them only as keys.
fn path_key(path: &Path) -> Hash {
    blake3::hash(path.as_os_str().as_encoded_bytes())
}

//! The cache entries whose keys hold no path, and which therefore serve any checkout, option or language.

use std::sync::Arc;

use blake3::Hash;
use crdsmith_db::Summary;
use crdsmith_schema::Definition;
use crdsmith_store::{Shelf, Store};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::cache::build::BUILD;
use crate::cache::records::UnitRecord;

/// The definitions of one file, in the order of its summary's entries.
pub(crate) type Definitions = Vec<Arc<Definition>>;

/// Parsed sources by the hash of their content, and the records of units by their keys.
#[derive(Clone, Copy)]
pub(crate) struct ContentCache<'a>(pub &'a Store);

const SOURCE: &[u8] = b"source";
const UNIT: &[u8] = b"unit";

impl ContentCache<'_> {
    /// Decodes only the start of a source's entry.
    pub fn summary(self, content: &Hash) -> Option<Summary> {
        self.get(SOURCE, content)
    }

    pub fn definitions(self, content: &Hash) -> Option<Definitions> {
        self.get(SOURCE, content).map(|(_, definitions): (Summary, Definitions)| definitions)
    }

    pub fn has_source(self, content: &Hash) -> bool {
        self.0.has(Shelf::Contents, &key(SOURCE, content))
    }

    /// A file with no definition is not saved: a summary may quote a line, and such a file may be a Secret.
    pub fn save_source(self, content: &Hash, summary: &Summary, definitions: &Definitions) {
        if !definitions.is_empty() {
            self.put(SOURCE, content, &(summary, definitions));
        }
    }

    /// The unit of this key, as it was generated into any folder. So the record has no stamps.
    pub fn unit(self, key: &Hash) -> Option<UnitRecord> {
        let mut record: UnitRecord = self.get(UNIT, key)?;
        record.files.iter_mut().for_each(|file| file.stamp = None);
        Some(record)
    }

    pub fn save_unit(self, record: &UnitRecord) {
        self.put(UNIT, &record.key, record);
    }

    fn get<T: DeserializeOwned>(self, kind: &[u8], hash: &Hash) -> Option<T> {
        postcard::from_bytes(&self.0.get(Shelf::Contents, &key(kind, hash))?).ok()
    }

    fn put(self, kind: &[u8], hash: &Hash, value: &impl Serialize) {
        if self.0.keeps()
            && let Ok(bytes) = postcard::to_extend(value, Vec::with_capacity(1 << 16))
        {
            self.0.put(Shelf::Contents, &key(kind, hash), &bytes);
        }
    }
}

fn key(kind: &[u8], hash: &Hash) -> Vec<u8> {
    [kind, BUILD.as_bytes(), hash.as_bytes()].concat()
}

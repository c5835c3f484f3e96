//! What is remembered of a file's content.

use std::sync::Arc;

use blake3::Hash;
use crdsmith_schema::{Definition, Form, Gvk, Located, Origin, Problem, Rank};
use dashmap::DashMap;
use serde::{Deserialize, Serialize};

/// Summaries by content hash. Parsing threads fill the map, and queries read it.
pub type Summaries = DashMap<Hash, Arc<Summary>, foldhash::fast::RandomState>;

/// Enough of a file to index it and to repeat its diagnostics, without parsing it again.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Summary {
    /// The file's definitions, in order.
    pub entries: Vec<Entry>,
    /// The file's errors and warnings.
    pub problems: Vec<Problem>,
}

impl Summary {
    /// Adds the summary of a later part of the same file.
    pub fn append(&mut self, later: Self) {
        let Self { entries, problems } = later;
        self.entries.extend(entries);
        self.problems.extend(problems);
    }
}

/// One definition in a file.
#[derive(Debug, Serialize, Deserialize)]
pub struct Entry {
    /// What the definition defines and refers to.
    pub outline: Outline,
    /// A digest of everything in the definition that an SDK depends on.
    pub digest: Hash,
    /// Where the definition is in its file.
    pub origin: Origin,
}

/// What the index needs of a definition. Adding a field to a CRD leaves its outline as it was.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outline {
    /// The group, version and Kind.
    pub gvk: Gvk,
    /// Whether this is a CRD, a built-in Kind or a type.
    pub form: Form,
    /// Which of several definitions of one Kind is taken.
    pub rank: Rank,
    /// The definitions that this one refers to.
    pub uses: Vec<Gvk>,
}

impl Entry {
    /// Splits a parsed definition into the entry that is remembered and the definition itself.
    pub fn split(located: Located) -> (Self, Definition) {
        let Located { definition, digest, origin, rank, uses, .. } = located;
        let outline = Outline { gvk: definition.gvk.clone(), form: definition.form, rank, uses };
        (Self { outline, digest, origin }, definition)
    }
}

//! What is remembered of a file's content.

use std::sync::Arc;

use blake3::Hash;
use crdsmith_schema::{CrdOutline, Definition, Form, Fullness, Gvk, Located, Origin, Problem, Rank};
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
    /// Whether the file sets out to define a Kind, even if it is broken.
    pub declares_definitions: bool,
    /// Whether the file ends before it shows what it holds, as it may while an editor saves it.
    pub is_blank: bool,
}

impl Summary {
    /// Adds the summary of a later part of the same file.
    pub fn append(&mut self, later: Self) {
        let Self { entries, problems, declares_definitions, is_blank } = later;
        self.declares_definitions |= declares_definitions;
        self.is_blank &= is_blank;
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
    /// Decides between this and another copy of the definition.
    pub(crate) traits: CopyTraits,
    /// Where the definition is in its file.
    pub origin: Origin,
    /// The document of its CRD, if a source has that CRD.
    pub crd: Option<CrdOutline>,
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

/// What two copies of a definition are compared by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct CopyTraits {
    /// Equal for copies that differ only in descriptions and metadata.
    pub enforced_digest: Hash,
    /// Of such copies, the fullest is taken.
    pub fullness: Fullness,
}

impl Entry {
    /// Splits a parsed definition into the entry that is remembered and the definition itself.
    pub fn split(located: Located) -> (Self, Definition) {
        let traits = CopyTraits { enforced_digest: located.enforced_digest, fullness: located.fullness() };
        let Located { definition, digest, origin, rank, uses, crd, .. } = located;
        let outline = Outline { gvk: definition.gvk.clone(), form: definition.form, rank, uses };
        (Self { outline, digest, traits, origin, crd }, definition)
    }
}

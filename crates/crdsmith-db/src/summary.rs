//! What is remembered of a file's content.

use std::sync::Arc;

use blake3::Hash;
use crdsmith_schema::{Definition, Form, Gvk, Located, Origin, Problem, Rank};
use dashmap::DashMap;
use serde::{Deserialize, Serialize};

/// Summaries by content hash. Parsing threads fill it, and queries read it.
pub type Summaries = DashMap<Hash, Arc<Summary>, foldhash::fast::RandomState>;

/// Enough of a file to plan with and to repeat its diagnostics, without parsing it again.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Summary {
    /// Its definitions, in order.
    pub entries: Vec<Entry>,
    /// Its errors and warnings.
    pub problems: Vec<Problem>,
}

/// One definition in a file.
#[derive(Debug, Serialize, Deserialize)]
pub struct Entry {
    /// What it is.
    pub outline: Outline,
    /// Where it is.
    pub origin: Origin,
}

/// All that planning needs of a definition. It has no positions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outline {
    /// What it defines.
    pub gvk: Gvk,
    /// A digest of it.
    pub digest: Hash,
    /// Whether it is a CRD, a built-in Kind or a type.
    pub form: Form,
    pub(crate) rank: Rank,
    /// The definitions that it refers to.
    pub uses: Vec<Gvk>,
}

impl Entry {
    /// Parts a definition from what is remembered of it.
    pub fn of(Located { definition, digest, origin, rank, uses, .. }: Located) -> (Self, Definition) {
        let outline = Outline { gvk: definition.gvk.clone(), digest, form: definition.form, rank, uses };
        (Self { outline, origin }, definition)
    }
}

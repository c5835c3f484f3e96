//! What is remembered of a file's content.

use std::sync::Arc;

use blake3::Hash;
use crdsmith_schema::{Gvk, Origin, Problem};
use dashmap::DashMap;
use serde::{Deserialize, Serialize};

/// Summaries by content hash. Parsing threads fill it, and queries read it.
pub type Summaries = DashMap<Hash, Arc<Summary>>;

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
    /// What it defines.
    pub gvk: Gvk,
    /// A digest of it, without positions.
    pub digest: Hash,
    /// Where it is.
    pub origin: Origin,
}

//! What a comparison needs to know of a package.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crdsmith_schema::{Definition, Gvk};

use crate::enforced::Enforced;

/// One side of a comparison.
#[derive(Debug, Default)]
pub struct Side {
    /// The Kinds to compare.
    pub kinds: BTreeSet<Gvk>,
    /// The definitions of those Kinds, and of the types that the Kinds refer to.
    pub definitions: BTreeMap<Gvk, Arc<Definition>>,
    /// What the API server enforces for each of the definitions.
    pub enforced: BTreeMap<Gvk, Enforced>,
    /// Why Kinds may be missing from this side, such as "the chart shop was read only in part".
    pub incomplete_because: Option<String>,
}

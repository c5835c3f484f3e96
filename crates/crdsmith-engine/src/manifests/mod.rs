//! Reads manifests as objects, and finds the definitions of their Kinds. This is not part of the stable API.
//!
//! Only the files that define those Kinds are parsed, so a large catalog costs little once the cache knows it.

pub(crate) mod definitions;
pub(crate) mod objects;

pub use definitions::{Definitions, WholeDefinitions};
pub use objects::{Manifests, Object};

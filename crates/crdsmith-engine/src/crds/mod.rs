//! The CRDs of a package, whole, for `export` and `with-crds`. This is not part of the stable API.
//!
//! `plan` decides from summaries alone which documents make up each CRD, and `load` parses and merges those documents.

#![doc(hidden)]

pub(crate) mod embedded;
#[cfg(feature = "commands")]
pub(crate) mod export;
pub(crate) mod load;
pub(crate) mod plan;

#[cfg(feature = "commands")]
pub use export::{ExportedCrd, ExportedCrds};

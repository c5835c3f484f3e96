//! The salsa queries that give each unit a key, which changes exactly when the unit must be generated again.
//!
//! ```text
//! File -> definitions -> index -+-> module_digest -+-> unit_key
//!                               +-> imports -------+
//!                                   ^
//!                                   the exports of other units
//! ```
//!
//! Queries hold names and digests only, and never parse, emit, write or use rayon. The caller parses files and lowers
//! modules, and sets the results as inputs. This crate knows no language: a unit's options are an opaque hash.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)] // No file access: see clippy.toml.

mod database;
mod graph;
mod index;
mod queries;
mod references;
mod selection;
mod summary;
#[cfg(test)]
mod tests;

pub use database::OutputId;
pub use graph::{LinkedUnit, QueryGraph, UnitId};
pub use index::{Index, Member, SourceRef};
pub use selection::{Filter, Selection};
pub use summary::{Entry, Outline, Summaries, Summary};

/// Changes whenever this crate's sources do.
pub const FINGERPRINT: &str = env!("CRDSMITH_FINGERPRINT");

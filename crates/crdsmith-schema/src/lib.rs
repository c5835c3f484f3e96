//! Turns CRDs, OpenAPI documents and the objects from which Crossplane, kro and Gatekeeper make CRDs into definitions,
//! and says what is wrong with those that it cannot.
//!
//! | Entry point | Gives |
//! |---|---|
//! | [`parse`] | each [`Definition`]: the projection of a CRD's version that an SDK is made from |
//! | [`parse_whole`] | the same definitions, each with the lossless [`Crd`] that it was projected from |
//! | [`parse_stream`] | either of those, part by part from a reader |
//! | [`read_documents`] | objects of any Kind, as JSON with positions |
//!
//! This crate knows nothing of files, languages or salsa. A [`Definition`] holds no positions, so two files that
//! differ only in comments, layout or key order give equal definitions.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)] // No file access: see clippy.toml.

mod copies;
mod crd;
mod defining;
mod definition;
mod derived;
mod document;
mod enforced;
mod fields;
mod names;
mod objects;
mod openapi;
mod parsed;
mod projection;
mod schema;
mod whole;
mod yaml;

pub use copies::{Difference, Fullness, first_difference};
pub use definition::{Definition, Form, Located, Origin, Rank, Unhashed};
pub use document::{Document, Documents, Step, read_documents};
pub use names::{Group, Gvk, Kind, Version};
pub use parsed::{Keep, Parsed, Problem, parse, parse_stream, parse_whole};
pub use schema::{Checks, Fact, JsonType, Keyword, Official, Property, Reference, Schema, Undeclared};
pub use whole::{Crd, CrdOutline, CrdVersion, InstallableCrd, ListType, Names, Rule, Scope, Whole, WholeSchema};
pub use yaml::to_yaml;

/// Changes whenever this crate's sources do.
pub const FINGERPRINT: &str = env!("CRDSMITH_FINGERPRINT");

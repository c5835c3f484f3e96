//! Turns CRDs and OpenAPI documents into definitions, and says what is wrong with those that it cannot.
//!
//! | Entry point | Gives |
//! |---|---|
//! | [`parse`] | each [`Definition`]: the projection of a CRD's version that an SDK is made from |
//! | [`parse_whole`] | the same definitions, each with the lossless [`Crd`] that it was projected from |
//! | [`read_documents`] | objects of any Kind, as JSON with positions |
//!
//! This crate knows nothing of files, languages or salsa. A [`Definition`] holds no positions, so two files that
//! differ only in comments, layout or key order give equal definitions.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)] // No file access: see clippy.toml.

mod crd;
mod definition;
mod document;
mod enforced;
mod fields;
mod names;
mod openapi;
mod parsed;
mod projection;
mod schema;
mod whole;
mod yaml;

pub use definition::{Definition, Form, Located, Origin, Rank, Unhashed};
pub use document::{Document, Documents, Step, read_documents};
pub use names::{Group, Gvk, Kind, Version};
pub use parsed::{Parsed, Problem, parse, parse_whole};
pub use schema::{Checks, Fact, JsonType, Keyword, Official, Property, Reference, Schema, Undeclared};
pub use whole::{Crd, CrdVersion, ListType, Names, Rule, Scope, Whole, WholeSchema};

/// Changes whenever this crate's sources do.
pub const FINGERPRINT: &str = env!("CRDSMITH_FINGERPRINT");

//! Turns CRDs and OpenAPI documents into definitions, and says what is wrong with those that it cannot.
//!
//! This crate knows nothing of files, languages or salsa. A [`Definition`] holds no positions, so two files that
//! differ only in comments, layout or key order give equal definitions.

mod anchors;
mod crd;
mod definition;
mod hints;
mod lower;
mod names;
mod nesting;
mod node;
mod openapi;
mod problem;
mod reader;
mod schema;
mod stream;

pub use definition::{Aside, Definition, Form, Located, Origin, Rank};
pub use names::{Group, Gvk, Kind, Version};
pub use problem::{Place, Problem, Severity};
pub use schema::{Checks, Fact, JsonType, Keyword, Official, Property, Reference, Schema, Undeclared};

/// Changes whenever this crate's sources do.
pub const FINGERPRINT: &str = env!("CRDSMITH_FINGERPRINT");

/// What one source holds.
#[derive(Debug, Default)]
pub struct Parsed {
    /// Every sound version of every CRD, and every Kind and type of every document, in the source's order.
    pub definitions: Vec<Located>,
    /// Errors and warnings, in the source's order.
    pub problems: Vec<Problem>,
}

/// Reads a YAML stream or a run of JSON values as Kubernetes would. Objects of other kinds are passed over.
pub fn parse(bytes: &[u8]) -> Parsed {
    stream::parse(bytes)
}

//! The Go back end: a pure function from a model to a package for each module and version, with a file for each Kind.
//!
//! `lower` decides every name and builds a `lowered::GoPackage`. `print` writes that value as Go, and `symbols` lists
//! its public names.
//!
//! The package of a CRD imports Pulumi's SDK and the Kubernetes SDK, and never another generated package, so it builds
//! wherever it is put. Pulumi's runtime panics if a Go type is registered twice, so a package registers only the types
//! that it declares.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)] // No file access: see clippy.toml.

mod backend;
mod lower;
mod lowered;
mod options;
mod print;
mod program;
mod symbols;

pub use crate::options::{FINGERPRINT, Go, emitter};
pub use crate::program::PRINTER;

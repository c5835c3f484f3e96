//! The one type for every error and warning of crdsmith, its stable codes, and its rendering for a terminal.
//!
//! A program tells diagnostics apart by [`Diagnostic::code`], never by their wording. This crate touches no file.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)] // No file access: see clippy.toml.

pub mod codes;
mod diagnostic;
mod group;
mod location;
mod printable;
mod render;

pub use codes::Code;
pub use diagnostic::{Diagnostic, Severity};
pub use group::grouped;
pub use location::Location;
pub use printable::Printable;

/// Changes whenever this crate's sources do.
pub const FINGERPRINT: &str = env!("CRDSMITH_FINGERPRINT");

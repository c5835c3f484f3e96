//! The Python back end: a pure function from a model to a package and its `pyproject.toml`.
//!
//! `lower` decides every name and builds a `lowered::VersionPackage`. `print` writes that value as Python, and
//! `symbols` lists its public names.
//!
//! A type is a class of annotated attributes, from which Pulumi's runtime makes a constructor and properties, so a
//! field takes one line. To keep imports quick, every `__init__.py` loads its exports on first use, and a Kind loads
//! only the classes that it uses.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)] // No file access: see clippy.toml.

mod backend;
mod lower;
mod lowered;
mod options;
mod print;
mod program;
mod symbols;

pub use crate::options::{FINGERPRINT, Python, emitter};
pub use crate::program::PRINTER;

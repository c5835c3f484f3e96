//! Gives a Kubernetes API server's verdict on objects and CRDs, without a cluster.
//!
//! [`Batch`] holds the objects of some manifests and Pulumi previews, and [`Kinds`] their definitions. What cannot be
//! checked is reported as not checked: it neither passes silently nor fails. This crate knows nothing of files.
//!
//! The checks follow Kubernetes 1.34. They recurse as deeply as documents nest, and run on the current rayon pool, whose
//! threads should have 16 MB of stack.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)] // No file access: see clippy.toml.

mod batch;
mod cel;
mod crd;
mod finding;
mod formats;
mod go;
mod json;
mod kinds;
mod memo;
mod names;
mod node;
mod object;
mod path;
mod preview;
mod subject;
mod verdict;

pub use batch::Batch;
pub use kinds::Kinds;
pub use preview::is_preview;
pub use subject::Input;
pub use verdict::{Counts, Verdict};

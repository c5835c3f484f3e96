//! The only code that touches an output: an SDK's folder, or a single file such as the Pulumi schema.
//!
//! Nothing in a folder is read, written or removed through a link or outside the folder, and nothing is removed
//! unless it is crd2pulumi's, or is both listed and marked as crdsmith's.

pub(crate) mod batches;
pub(crate) mod folder;
mod line_ends;
pub(crate) mod list;
pub(crate) mod lock;
mod mark;
pub(crate) mod mode;
pub(crate) mod open;
pub(crate) mod single_file;
pub(crate) mod sinks;
pub(crate) mod takeover;

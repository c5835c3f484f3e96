//! What is remembered from one run to the next, in memory and in the cache folder.
//!
//! The cache needs no lock or dirty flag, because every record is checked against the files that it describes.

pub(crate) mod build;
pub(crate) mod contents;
pub(crate) mod entry;
pub(crate) mod records;
pub(crate) mod sources;
pub(crate) mod stamp;

//! The stages of a run. Each returns a new value, and changes none that came before.
//!
//! | Stage | Gives |
//! |---|---|
//! | [`inputs`] | a package's files, each with its content hash and summary |
//! | [`catalog`] | the selected definitions, sorted into modules |
//! | [`stale`] | each output's units, and which of them must be generated again |
//! | [`change_set`] | the files to write and to remove, which is what `--check` reports |
//! | [`apply`] | what was written and removed |
//!
//! The other files here serve these five.

pub(crate) mod apply;
pub(crate) mod catalog;
pub(crate) mod change_set;
mod conflicts;
#[cfg(feature = "validate")]
pub(crate) mod crd_warnings;
mod folder_changes;
pub(crate) mod inputs;
pub(crate) mod loader;
mod long_source;
pub(crate) mod modules;
mod neighbours;
pub(crate) mod reader;
pub(crate) mod stale;
pub(crate) mod symbols;
pub(crate) mod units;

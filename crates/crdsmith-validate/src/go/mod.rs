//! The syntax of texts as Go reads them. An API server is a Go program, so these decide what it accepts.

pub(crate) mod duration;
pub(crate) mod pattern;
pub(crate) mod url;

//! The front end: bytes of YAML or JSON to trees of [`Node`]s, read as kubectl reads them and within limits.
//!
//! `stream` drives: `split` cuts the source into pieces, and `piece` parses each with `reader`. Nothing here knows what
//! a CRD is.

mod anchors;
mod edit;
pub(crate) mod hints;
mod json_cuts;
mod limits;
mod nesting;
mod node;
mod piece;
mod reader;
mod repeated;
mod scalar;
mod separators;
mod split;
mod stream;
mod text;
mod write;
mod yaml_cuts;

pub(crate) use node::{Entry, Node};
pub(crate) use piece::Tree;
pub(crate) use repeated::RepeatedKey;
pub(crate) use stream::{Batch, read_bytes, read_stream};
pub(crate) use text::{Position, Text};
pub use write::to_yaml;

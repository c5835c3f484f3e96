//! The front end: bytes of YAML or JSON to trees of [`Node`]s, read as Kubernetes reads them and within limits.
//!
//! Nothing here knows what a CRD is.

mod anchors;
pub(crate) mod hints;
mod nesting;
mod node;
mod reader;
mod scalar;
mod stream;
mod text;

pub(crate) use node::{Entry, Node};
pub(crate) use stream::read;
pub(crate) use text::{Position, Text};

//! The symbols of each language are the names in its generated files, and can be looked up by property path.
#![allow(clippy::unwrap_used)]

mod go;
mod lookup;
mod printed;
mod python;
mod sdk;

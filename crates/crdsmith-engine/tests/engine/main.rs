//! The engine through its public API.
#![cfg(test)]

mod folder;
mod incremental;
mod keep_going;
mod properties;
mod support;

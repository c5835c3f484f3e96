//! The engine through its public API.
#![cfg(test)]

mod derived;
mod folder;
mod incremental;
mod keep_going;
mod layering;
mod manifests;
mod names;
mod openapi;
mod properties;
mod quick_runs;
mod schema_file;
mod support;

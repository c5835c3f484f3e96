//! Turns what a user names as a source into files and bytes.
//!
//! This crate knows nothing of schemas or languages. A local file is only found here, not read, so that the engine
//! can skip a file that has not changed. No name or message that leaves this crate holds a password or token.

#![cfg_attr(not(feature = "http"), allow(dead_code, reason = "some helpers serve only the HTTP client"))]

mod body;
mod cache;
mod cluster;
mod download;
mod error;
mod fetch;
mod git;
mod helm;
#[cfg_attr(not(feature = "http"), path = "http_left_out.rs")]
mod http;
mod ignored;
mod kustomize;
mod local;
pub mod lock;
mod options;
mod pinned;
mod places;
mod read;
mod resolved;
mod retry;
mod secrets;
mod sniff;
mod source;
mod tool;
mod versions;
mod walk;

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::io;
use std::path::Path;
use std::time::Duration;

pub use body::{Body, Spool};
use crdsmith_store::Store;
pub use error::unreadable;
pub use local::is_manifest;
pub use options::{LoadRestrictor, SourceOptions};
pub use places::Place;
use rayon::prelude::*;
pub use read::{MAX_BYTES, read_file};
pub use resolved::{Input, Resolved};
pub use secrets::redacted;
pub use versions::Versioned;
pub use walk::is_passed_over;

use crate::error::about_source;
use crate::fetch::Job;
use crate::lock::Pins;
use crate::resolved::Files;
use crate::source::Source;

/// One source, as a user named it.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// The text that the user wrote, such as `crds/*.yaml` or `helm:acme/shop@1.2.0`.
    pub text: &'a OsStr,
    /// The folder that relative paths in the text and the options start from.
    pub base: &'a Path,
    /// The options that the user gave for this source.
    pub options: &'a SourceOptions,
}

/// The settings that all sources of a run share.
#[derive(Clone, Debug)]
pub struct Context {
    /// The cache for downloads and rendered charts.
    pub store: Store,
    /// Whether to take remote sources from the cache, and never use the network.
    pub offline: bool,
    /// How long one source may take.
    pub timeout: Duration,
    /// The name of the file that lists generated files, a path on each line. Searches leave out the listed files.
    pub list_of_generated: &'static str,
    /// What the sources are read for.
    pub wanted: Wanted,
}

/// What the caller wants of a source. Only a chart is read differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// CRDs and other definitions, wherever a chart keeps them.
    Definitions,
    /// Every object that a chart renders.
    Objects,
}

/// Finds the inputs of each package, in parallel.
///
/// A remote source must match its pin in `pins`. A remote source that has no pin yet adds one.
pub fn resolve(packages: &[Vec<Request<'_>>], pins: &mut Pins, context: &Context) -> Vec<Resolved> {
    let mut local_paths = Vec::new();
    let mut jobs_by_key = BTreeMap::<String, Vec<Job<'_>>>::new();
    let mut outcomes: Vec<(usize, Resolved)> = Vec::new();
    for (package, requests) in packages.iter().enumerate() {
        let mut requests = requests.clone();
        requests.sort_by_key(|request| request.text);
        requests.dedup_by_key(|request| request.text);
        for request in requests {
            match Source::parse(&request) {
                Ok(Source::Stdin) => {
                    outcomes.push((package, Resolved::from_stream("<stdin>".into(), Ok(io::stdin().lock()))));
                }
                Ok(Source::Local(path)) => local_paths.push((package, request, path)),
                Ok(Source::Fetched(source)) => {
                    jobs_by_key.entry(source.key()).or_default().push(Job { package, request, source });
                }
                Err(error) => {
                    let failure = about_source(*error, &request.text.to_string_lossy());
                    outcomes.push((package, Resolved::from_failure(failure)));
                }
            }
        }
    }
    outcomes.par_extend(
        local_paths.par_iter().map(|(package, request, path)| (*package, local::find(path, request, context))),
    );
    outcomes.extend(fetch::run_all(&jobs_by_key, pins, context));

    let mut resolved: Vec<_> = packages.iter().map(|_| Resolved::default()).collect();
    for (package, outcome) in outcomes {
        resolved[package].append(outcome);
    }
    resolved.iter_mut().for_each(Resolved::sort_and_deduplicate);
    resolved
}

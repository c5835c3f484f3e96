//! Turns what a user names as a source into files and bytes.
//!
//! This crate knows nothing of schemas or languages. A local file is only found here, not read, so that the engine
//! can skip a file that has not changed. No name or message that leaves this crate holds a password or token.

mod cache;
mod error;
mod fetch;
mod git;
mod helm;
mod http;
mod kubectl;
mod local;
pub mod lock;
mod places;
mod read;
mod secrets;
mod source;
mod tool;
mod walk;

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crdsmith_diagnostic::Diagnostic;
use crdsmith_store::Store;
pub use error::unreadable;
pub use local::is_manifest;
pub use places::Place;
use rayon::prelude::*;
pub use read::{MAX_BYTES, read_file};
pub use secrets::redacted;
pub use walk::is_passed_over;

use crate::error::about_source;
use crate::fetch::Job;
use crate::lock::Pins;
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

/// How to read one source. An option for another kind of source has no effect.
// Each field is also a key of a source's table in the config, and a flag.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct SourceOptions {
    /// Values for a chart, each as `helm --set` takes it.
    #[schemars(extend("x-value" = "KEY=VALUE", "x-sources" = ["helm:"]))]
    pub helm_set: Vec<String>,
    /// Files of values for a chart.
    #[schemars(extend("x-value" = "FILE", "x-sources" = ["helm:"]))]
    pub helm_values: Vec<PathBuf>,
    /// The environment variable that holds the bearer token to send to a URL.
    #[schemars(extend("x-value" = "NAME", "x-sources" = ["https://", "http://"]))]
    pub token_env: Option<String>,
}

/// One file or stream.
#[derive(Debug)]
pub struct Input {
    /// The name that messages use for this input.
    pub name: String,
    /// The content, or the path to read the content from.
    pub body: Body,
}

/// The content of an [`Input`].
#[derive(Debug, PartialEq, Eq)]
pub enum Body {
    /// A regular file, to be read with [`read_file`].
    File(PathBuf),
    /// The bytes that came from a pipe, a program or a server.
    Bytes(Vec<u8>),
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
}

/// What the sources of one package gave.
#[derive(Debug, Default)]
pub struct Resolved {
    /// The inputs, sorted by name and without duplicates.
    pub inputs: Vec<Input>,
    /// An error for each source or file that could not be read.
    pub failures: Vec<Diagnostic>,
}

impl Resolved {
    fn from_failure(failure: Diagnostic) -> Self {
        Self { failures: vec![failure], ..Self::default() }
    }

    /// The outcome of reading a pipe.
    fn from_stream(name: String, bytes: io::Result<Vec<u8>>) -> Self {
        match bytes {
            Ok(bytes) => Self { inputs: vec![Input { name, body: Body::Bytes(bytes) }], ..Self::default() },
            Err(cause) => Self::from_failure(unreadable(name, &cause)),
        }
    }

    fn append(&mut self, other: Self) {
        self.inputs.extend(other.inputs);
        self.failures.extend(other.failures);
    }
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
                    let bytes = read::read_limited(io::stdin().lock(), 0);
                    outcomes.push((package, Resolved::from_stream("<stdin>".into(), bytes)));
                }
                Ok(Source::Local(path)) => local_paths.push((package, path)),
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
    outcomes.par_extend(local_paths.par_iter().map(|(package, path)| (*package, local::find(path, context))));
    outcomes.extend(fetch::run_all(&jobs_by_key, pins, context));

    let mut resolved: Vec<_> = packages.iter().map(|_| Resolved::default()).collect();
    for (package, outcome) in outcomes {
        resolved[package].append(outcome);
    }
    for Resolved { inputs, .. } in &mut resolved {
        inputs.sort_by(|a, b| a.name.cmp(&b.name));
        inputs.dedup_by(|a, b| a.name == b.name && a.body == b.body);
    }
    resolved
}

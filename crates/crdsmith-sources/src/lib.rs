//! Turns what a user names as a source into files and bytes.
//!
//! This crate knows nothing of schemas or languages. A local file is only found here, not read, so that the engine
//! can skip one that has not changed. No name or message that leaves it holds a password or token.

mod fetch;
mod git;
mod helm;
mod http;
mod kubectl;
mod local;
pub mod lock;
mod places;
mod secrets;
mod source;
mod tool;
mod walk;

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crdsmith_store::Store;
pub use local::is_manifest;
pub use places::Place;
use rayon::prelude::*;
pub use secrets::redacted;
pub use walk::is_passed_over;

use crate::lock::Pins;
use crate::source::Source;

/// The most bytes that one file, download or pipe may hold.
pub const MAX_BYTES: u64 = 256 << 20;

/// One source, as a user named it.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// What they wrote.
    pub text: &'a OsStr,
    /// The folder that its paths start from.
    pub base: &'a Path,
    /// What they said beside it.
    pub options: &'a SourceOptions,
}

/// How to read one source. What does not apply to its sort is not used.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceOptions {
    /// For a chart: values, each as `helm --set` takes it.
    pub helm_set: Vec<String>,
    /// For a chart: files of values.
    pub helm_values: Vec<PathBuf>,
    /// For a URL: the environment variable that holds a bearer token.
    pub token_env: Option<String>,
}

/// One file or stream.
#[derive(Debug)]
pub struct Input {
    /// What messages call it.
    pub name: String,
    /// Its content, or the way to it.
    pub body: Body,
}

/// The content of an [`Input`].
#[derive(Debug, PartialEq, Eq)]
pub enum Body {
    /// A regular file, to be read with [`read_file`].
    File(PathBuf),
    /// What a pipe, a program or a server gave.
    Bytes(Vec<u8>),
}

/// A source that could not be had.
#[derive(Debug)]
pub struct Failure {
    /// What messages call it.
    pub name: String,
    /// What went wrong.
    pub message: String,
    /// What to do about it.
    pub help: String,
}

impl Failure {
    /// A failure to read `name`.
    pub fn unreadable(name: impl ToString, error: &io::Error) -> Self {
        Trouble::unreadable(error).of(&name.to_string())
    }
}

/// A [`Failure`] that has no name yet.
#[derive(Clone, Debug)]
struct Trouble {
    message: String,
    help: String,
}

impl Trouble {
    fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { message: message.into(), help: help.into() }
    }

    fn unreadable(error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::new("there is no such file or folder", "check the path"),
            io::ErrorKind::FileTooLarge => Self::new(error.to_string(), "split it into smaller files"),
            _ => Self::new(format!("this cannot be read: {error}"), "check the path and its permissions"),
        }
    }

    fn of(self, name: &str) -> Failure {
        Failure { name: secrets::redacted_source(name), message: redacted(&self.message), help: self.help }
    }
}

/// How sources are fetched.
#[derive(Clone, Debug)]
pub struct Context {
    /// Where what was fetched is kept.
    pub store: Store,
    /// Use those copies, and never the network.
    pub offline: bool,
    /// How long one source may take.
    pub timeout: Duration,
    /// A file of this name lists generated files, a path on each line. Searches pass over those.
    pub list_of_generated: &'static str,
}

/// What one package's sources gave.
#[derive(Debug, Default)]
pub struct Resolved {
    /// Sorted by name, each once.
    pub inputs: Vec<Input>,
    /// What could not be had.
    pub failures: Vec<Failure>,
}

type Found = Vec<Result<Input, Failure>>;

/// Finds the inputs of each package, side by side. A remote source is held to its pin, or else gets one.
pub fn resolve(packages: &[Vec<Request<'_>>], pins: &mut Pins, context: &Context) -> Vec<Resolved> {
    let (mut at_hand, mut slow) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    let mut found = Vec::new();
    for (package, requests) in packages.iter().enumerate() {
        let mut requests = requests.clone();
        requests.sort_by_key(|request| request.text);
        requests.dedup_by_key(|request| request.text);
        for request in requests {
            match Source::parse(&request) {
                Ok(Source::Stdin) => {
                    found.push((package, vec![drain("<stdin>".into(), read_limited(io::stdin().lock(), 0))]));
                }
                Ok(Source::Local(path)) => at_hand.push((package, path)),
                Ok(Source::Fetched(fetched)) => {
                    slow.entry(fetched.key()).or_default().push(fetch::Order { package, request, fetched });
                }
                Err(trouble) => found.push((package, vec![Err(trouble.of(&request.text.to_string_lossy()))])),
            }
        }
    }
    found.par_extend(at_hand.par_iter().map(|(package, path)| (*package, local::find(path, context))));
    found.extend(fetch::all(&slow, pins, context));

    let mut resolved: Vec<_> = packages.iter().map(|_| Resolved::default()).collect();
    for (package, outcomes) in found {
        for outcome in outcomes {
            match outcome {
                Ok(input) => resolved[package].inputs.push(input),
                Err(failure) => resolved[package].failures.push(failure),
            }
        }
    }
    for Resolved { inputs, .. } in &mut resolved {
        inputs.sort_by(|a, b| a.name.cmp(&b.name));
        inputs.dedup_by(|a, b| a.name == b.name && a.body == b.body);
    }
    resolved
}

/// Reads a file, unless it is past [`MAX_BYTES`].
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    read_limited(file, size)
}

fn drain(name: String, bytes: io::Result<Vec<u8>>) -> Result<Input, Failure> {
    match bytes {
        Ok(bytes) => Ok(Input { name, body: Body::Bytes(bytes) }),
        Err(error) => Err(Failure::unreadable(name, &error)),
    }
}

fn read_limited(reader: impl Read, expected: u64) -> io::Result<Vec<u8>> {
    if expected <= MAX_BYTES {
        let mut bytes = Vec::with_capacity(expected as usize);
        if reader.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 <= MAX_BYTES {
            return Ok(bytes);
        }
    }
    Err(io::Error::new(
        io::ErrorKind::FileTooLarge,
        format!("this is larger than the limit of {} MiB", MAX_BYTES >> 20),
    ))
}

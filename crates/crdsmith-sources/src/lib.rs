//! Turns what a user names as a source into files and bytes.
//!
//! This crate knows nothing of schemas or languages. A local file is only found here, not read, so that the engine
//! can skip one that has not changed.

mod local;
mod remote;

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

/// The most bytes that one file, download or pipe may hold.
pub const MAX_BYTES: u64 = 256 << 20;

/// One file or stream.
#[derive(Debug)]
pub struct Input {
    /// What messages call it. It holds no password or token.
    pub name: String,
    /// Its content, or the way to it.
    pub body: Body,
}

/// The content of an [`Input`].
#[derive(Debug)]
pub enum Body {
    /// A regular file, to be read with [`read_file`].
    File(PathBuf),
    /// What a pipe or a server gave.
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
        let (message, help) = match error.kind() {
            io::ErrorKind::NotFound => ("there is no such file or folder".into(), "check the path"),
            io::ErrorKind::FileTooLarge => (error.to_string(), "split it into smaller files"),
            _ => (format!("this cannot be read: {error}"), "check the path and its permissions"),
        };
        Self { name: name.to_string(), message, help: help.into() }
    }
}

/// How sources are fetched.
#[derive(Clone, Debug, Default)]
pub struct Context {
    /// Where the last download of each URL is kept.
    pub downloads: Option<PathBuf>,
    /// Use those copies, and never the network.
    pub offline: bool,
    /// A file of this name lists generated files, a path on each line. Searches pass over those.
    pub list_of_generated: &'static str,
}

/// Finds the inputs of all sources, side by side. They come sorted by name, each file once.
pub fn resolve(sources: &[impl AsRef<OsStr> + Sync], context: &Context) -> (Vec<Input>, Vec<Failure>) {
    let mut sources: Vec<_> = sources.iter().map(AsRef::as_ref).collect();
    sources.sort_unstable();
    sources.dedup();
    let (mut inputs, mut failures) = (Vec::new(), Vec::new());
    for found in sources.par_iter().flat_map_iter(|source| resolve_one(source, context)).collect::<Vec<_>>() {
        match found {
            Ok(input) => inputs.push(input),
            Err(failure) => failures.push(failure),
        }
    }
    inputs.sort_by(|a, b| a.name.cmp(&b.name));
    inputs.dedup_by(|a, b| matches!((&a.body, &b.body), (Body::File(a), Body::File(b)) if a == b));
    (inputs, failures)
}

/// Reads a file, unless it is past [`MAX_BYTES`].
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    read_limited(file, size)
}

fn resolve_one(source: &OsStr, context: &Context) -> Vec<Result<Input, Failure>> {
    match source.to_str() {
        Some("-") => vec![drain("<stdin>".into(), read_limited(io::stdin().lock(), 0))],
        Some(url) if url.starts_with("https://") || url.starts_with("http://") => vec![remote::fetch(url, context)],
        _ => local::find(Path::new(source), context),
    }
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

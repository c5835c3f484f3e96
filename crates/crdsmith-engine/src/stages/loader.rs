//! Gets the definitions of a file: from the cache folder if they are there, and otherwise from the parser.

use std::borrow::Cow;
use std::io;
use std::sync::Arc;

use blake3::Hash;
use crdsmith_db::{Entry, Summary};
use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_schema::{Keep, Parsed};
use crdsmith_sources::Input;
use crdsmith_store::Store;
use dashmap::DashSet;

use crate::cache::contents::{ContentCache, Definitions};
use crate::stages::long_source;

/// An input whose content is known.
pub(crate) struct SourceFile {
    pub input: Input,
    pub size: u64,
    pub hash: Hash,
    pub summary: Arc<Summary>,
}

/// Serves one run, and holds no definitions.
pub(crate) struct Loader<'a> {
    pub contents: ContentCache<'a>,
    /// The hashes of the content that this run has parsed.
    parsed: DashSet<Hash>,
}

impl<'a> Loader<'a> {
    pub fn new(store: &'a Store) -> Self {
        Self { contents: ContentCache(store), parsed: DashSet::new() }
    }

    pub fn files_parsed(&self) -> usize {
        self.parsed.len()
    }

    /// Parses content that the cache lacks, and saves the result there.
    pub fn parse(&self, hash: Hash, bytes: &[u8]) -> (Summary, Definitions) {
        let (summary, definitions) = split(crdsmith_schema::parse(bytes));
        let summary = Summary { is_blank: is_blank(bytes), ..summary };
        self.contents.save_source(&hash, &summary, &definitions);
        self.parsed.insert(hash);
        (summary, definitions)
    }

    /// Keeps no definitions, so that listing or refusing a source takes little memory however long the source is.
    pub fn summarize_long(&self, input: &Input) -> io::Result<(Hash, Summary)> {
        let mut summary = Summary::default();
        let hash = long_source::parse(&input.body, Keep::Projection, |part| summary.append(split(part).0))?;
        self.parsed.insert(hash);
        Ok((hash, summary))
    }

    /// The definitions of a file that has been summarized.
    pub fn load(&self, file: &SourceFile) -> Result<Definitions, Box<Diagnostic>> {
        if let Some(definitions) = self.contents.definitions(&file.hash) {
            return Ok(definitions);
        }
        let mut definitions = Vec::new();
        self.parsed.insert(file.hash);
        parse_again(file, Keep::Projection, |part| definitions.extend(split(part).1))?;
        // The entry would have to be in memory beside the definitions.
        if !long_source::is_long(&file.input.body) {
            self.contents.save_source(&file.hash, &file.summary, &definitions);
        }
        Ok(definitions)
    }
}

/// Parses a file that has been summarized, and calls `each` with every part. It is an error if the file has changed.
pub(crate) fn parse_again(file: &SourceFile, keep: Keep, mut each: impl FnMut(Parsed)) -> Result<(), Box<Diagnostic>> {
    let unreadable = |error: io::Error| crdsmith_sources::unreadable(&file.input.name, &error);
    let hash = if long_source::is_long(&file.input.body) {
        long_source::parse(&file.input.body, keep, each).map_err(unreadable)?
    } else {
        let bytes = read(&file.input)?;
        match keep {
            Keep::Projection => each(crdsmith_schema::parse(&bytes)),
            // Whole definitions are large, so the caller gets to drop them part by part.
            Keep::Whole => crdsmith_schema::parse_stream(&*bytes, keep, each).map_err(unreadable)?,
        }
        content_hash(&bytes)
    };
    if hash != file.hash {
        let message = "this file changed while it was being read";
        return Err(Diagnostic::error(codes::SOURCE_CHANGED, message, "run again").in_file(&file.input.name).into());
    }
    Ok(())
}

pub(crate) fn read(input: &Input) -> Result<Cow<'_, [u8]>, Box<Diagnostic>> {
    input.body.read().map_err(|error| crdsmith_sources::unreadable(&input.name, &error).into())
}

fn split(parsed: Parsed) -> (Summary, Definitions) {
    let pairs = parsed.definitions.into_iter().map(Entry::split);
    let (entries, definitions) = pairs.map(|(entry, definition)| (entry, Arc::new(definition))).unzip();
    let declares_definitions = parsed.declares_definitions;
    (Summary { entries, problems: parsed.problems, declares_definitions, is_blank: false }, definitions)
}

/// Whether the text has nothing but comments and perhaps the first letters of a CRD, such as `apiVer`.
fn is_blank(bytes: &[u8]) -> bool {
    const STARTS: [&[u8]; 2] = [b"apiVersion:apiextensionsk8sio", b"kind:CustomResourceDefinition"];
    let lines = bytes.split(|&byte| byte == b'\n');
    let without_comments = lines.flat_map(|line| line.iter().take_while(|&&byte| byte != b'#'));
    let significant = without_comments.copied().filter(|&byte| byte.is_ascii_alphanumeric() || byte == b':');
    let text: Vec<u8> = significant.take(64).collect();
    STARTS.iter().any(|start| start.starts_with(&text))
}

/// All cores hash a long stream, since they may have nothing else to do until it is parsed.
pub(crate) fn content_hash(bytes: &[u8]) -> Hash {
    if bytes.len() < 4 << 20 { blake3::hash(bytes) } else { blake3::Hasher::new().update_rayon(bytes).finalize() }
}

//! Reads, hashes and parses source files, and parses no content twice in a run.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::sync::Arc;

use blake3::Hash;
use crdsmith_db::{Entry, Summary};
use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_schema::Definition;
use crdsmith_sources::{Body, Input};
use dashmap::{DashMap, DashSet};

use crate::cache::sources::SourceCache;
use crate::cache::stamp::Stamp;
use crate::parallel::{Observer, map_in_order};
use crate::report::Stage;

/// An input whose content is known.
pub(crate) struct SourceFile {
    pub input: Input,
    pub size: u64,
    pub hash: Hash,
    pub summary: Arc<Summary>,
}

/// Serves one run, and keeps the definitions that it has parsed until it is dropped.
pub(crate) struct Reader<'a> {
    pub cache: &'a SourceCache,
    pub observer: Observer<'a>,
    /// The hashes of the content that some thread has parsed or is parsing.
    claimed: DashSet<Hash>,
    /// By content hash, in the order of the summary's entries.
    definitions: DashMap<Hash, Vec<Arc<Definition>>>,
}

impl<'a> Reader<'a> {
    pub fn new(cache: &'a SourceCache, observer: Observer<'a>) -> Self {
        Self { cache, observer, claimed: DashSet::new(), definitions: DashMap::new() }
    }

    pub fn files_parsed(&self) -> usize {
        self.claimed.len()
    }

    /// Gives the hash of an input's content, and makes sure that the cache gets its summary.
    ///
    /// `stamp` was taken before the read, so an edit in between leaves a stamp that matches nothing.
    pub fn summarize(&self, input: &Input, stamp: Option<Stamp>) -> Result<Hash, Box<Diagnostic>> {
        let bytes = read(input)?;
        let hash = content_hash(&bytes);
        if let (Body::File(path), Some(stamp)) = (&input.body, stamp) {
            self.cache.set_content_hash(path, stamp, hash);
        }
        if !self.cache.summaries.contains_key(&hash) && self.claimed.insert(hash) {
            let summary = self.parse(&bytes, hash);
            self.cache.summaries.insert(hash, Arc::new(summary));
        }
        Ok(hash)
    }

    /// Parses those of `files` whose summaries came from the cache, and gives the errors of any that cannot be read.
    pub fn load<'f>(&self, files: impl Iterator<Item = &'f SourceFile>) -> Vec<Diagnostic> {
        let mut unparsed: Vec<_> = files.filter(|file| self.claimed.insert(file.hash)).collect();
        unparsed.sort_by_key(|file| Reverse(file.size));
        let results = map_in_order(unparsed, Stage::Reading, self.observer, |file| self.load_file(file));
        results.into_iter().filter_map(Result::err).map(|error| *error).collect()
    }

    /// The definition of one entry of a file's summary, once the file is loaded.
    pub fn definition(&self, file: &SourceFile, entry: usize) -> Option<Arc<Definition>> {
        self.definitions.get(&file.hash)?.get(entry).cloned()
    }

    fn load_file(&self, file: &SourceFile) -> Result<(), Box<Diagnostic>> {
        self.parse(&read_again(file)?, file.hash);
        Ok(())
    }

    fn parse(&self, bytes: &[u8], hash: Hash) -> Summary {
        let parsed = crdsmith_schema::parse(bytes);
        let pairs = parsed.definitions.into_iter().map(Entry::split);
        let (entries, definitions) = pairs.map(|(entry, definition)| (entry, Arc::new(definition))).unzip();
        self.definitions.insert(hash, definitions);
        Summary { entries, problems: parsed.problems }
    }
}

/// The bytes of a file that has been summarized, unless the file has changed since.
pub(crate) fn read_again(file: &SourceFile) -> Result<Cow<'_, [u8]>, Box<Diagnostic>> {
    let bytes = read(&file.input)?;
    if content_hash(&bytes) != file.hash {
        let message = "this file changed while it was being read";
        return Err(Diagnostic::error(codes::SOURCE_CHANGED, message, "run again").in_file(&file.input.name).into());
    }
    Ok(bytes)
}

pub(crate) fn read(input: &Input) -> Result<Cow<'_, [u8]>, Box<Diagnostic>> {
    match &input.body {
        Body::Bytes(bytes) => Ok(Cow::Borrowed(bytes)),
        Body::File(path) => match crdsmith_sources::read_file(path) {
            Ok(bytes) => Ok(Cow::Owned(bytes)),
            Err(error) => Err(crdsmith_sources::unreadable(&input.name, &error).into()),
        },
    }
}

/// All cores hash a long stream, since they may have nothing else to do until it is parsed.
fn content_hash(bytes: &[u8]) -> Hash {
    if bytes.len() < 4 << 20 { blake3::hash(bytes) } else { blake3::Hasher::new().update_rayon(bytes).finalize() }
}

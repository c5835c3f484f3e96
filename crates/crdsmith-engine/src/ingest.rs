//! Reads, hashes and parses inputs, doing each only where what is remembered falls short.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

use blake3::Hash;
use crdsmith_db::{Entry, Summaries, Summary};
use crdsmith_schema::Definition;
use crdsmith_sources::{Body, Input};
use dashmap::{DashMap, DashSet};
use rayon::prelude::*;

use crate::cache::Sources;
use crate::schedule::{Observer, in_turn};
use crate::stamp::Stamp;
use crate::{Diagnostic, Stage};

/// What outlives a run.
#[derive(Default)]
pub(crate) struct Known {
    /// By a hash of the path: the file's stamp, and the hash of its content.
    files: DashMap<Hash, (Stamp, Hash), foldhash::fast::RandomState>,
    pub summaries: Arc<Summaries>,
}

impl Known {
    pub fn learn(&self, sources: Sources) {
        for (path, stamp, content) in sources.files {
            self.files.entry(path).or_insert((stamp, content));
        }
        for (content, summary) in sources.summaries {
            self.summaries.entry(content).or_insert(summary);
        }
    }

    /// What is worth keeping of these files.
    pub fn extract(&self, files: &[File]) -> Sources {
        let stamped = |file: &File| {
            let Body::File(path) = &file.input.body else { return None };
            let path = path_key(path);
            self.files.get(&path).map(|known| (path, known.0, known.1))
        };
        let summaries = files.iter().map(|file| (file.hash, Arc::clone(&file.summary))).collect();
        Sources { files: files.iter().filter_map(stamped).collect(), summaries }
    }

    /// Forgets the summaries that no file of the last run has, so that a long-lived engine does not grow.
    pub fn forget_unused(&self) {
        self.summaries.retain(|_, summary| Arc::strong_count(summary) > 1);
    }
}

/// An input whose content is known.
pub(crate) struct File {
    pub input: Input,
    pub size: u64,
    pub hash: Hash,
    pub summary: Arc<Summary>,
}

/// One run's reading.
pub(crate) struct Ingest<'a> {
    known: &'a Known,
    observer: Observer<'a>,
    /// The content hashes that a thread has taken on.
    parsed: DashSet<Hash>,
    /// Whether any input had to be opened, which teaches something that is worth keeping.
    has_read: AtomicBool,
    /// By content hash. They are kept so that a cold run parses each file once.
    definitions: DashMap<Hash, Vec<Arc<Definition>>>,
}

impl<'a> Ingest<'a> {
    pub fn new(known: &'a Known, observer: Observer<'a>) -> Self {
        Self { known, observer, parsed: DashSet::new(), has_read: AtomicBool::new(false), definitions: DashMap::new() }
    }

    pub fn files_parsed(&self) -> usize {
        self.parsed.len()
    }

    pub fn has_read(&self) -> bool {
        self.has_read.load(Ordering::Relaxed)
    }

    pub fn definition(&self, file: &File, entry: usize) -> Option<Arc<Definition>> {
        self.definitions.get(&file.hash)?.get(entry).cloned()
    }

    /// Finds the hash and summary of each input, keeping their order.
    pub fn identify(&self, inputs: Vec<Input>, diagnostics: &mut Vec<Diagnostic>) -> Vec<File> {
        let now = SystemTime::now();
        let stamps: Vec<_> = inputs.par_iter().map(stamp).collect();
        let mut hashes: Vec<_> =
            inputs.par_iter().zip(&stamps).map(|(input, stamp)| self.recall(input, *stamp)).collect();
        let size = |index: usize| match &inputs[index].body {
            Body::File(_) => stamps[index].map_or(0, |stamp| stamp.size),
            Body::Bytes(bytes) => bytes.len() as u64,
        };

        let mut unknown: Vec<_> = (0..inputs.len()).filter(|&index| hashes[index].is_none()).collect();
        self.has_read.fetch_or(!unknown.is_empty(), Ordering::Relaxed);
        unknown.sort_by_key(|&index| Reverse(size(index)));
        let read = |index: usize| (index, self.read(&inputs[index], stamps[index].and_then(|it| it.settled(now))));
        for (index, outcome) in in_turn(unknown, Stage::Reading, self.observer, read) {
            hashes[index] = outcome.map_err(|failure| diagnostics.push(*failure)).ok();
        }

        let sizes: Vec<_> = (0..inputs.len()).map(size).collect();
        let files = inputs.into_iter().zip(sizes).zip(hashes).filter_map(|((input, size), hash)| {
            let summary = Arc::clone(&*self.known.summaries.get(&hash?)?);
            Some(File { input, size, hash: hash?, summary })
        });
        files.collect()
    }

    /// Makes sure that the definitions of these files are at hand.
    pub fn load(&self, mut files: Vec<&File>) -> Vec<Diagnostic> {
        files.retain(|file| self.parsed.insert(file.hash));
        files.sort_by_key(|file| Reverse(file.size));
        let load = |file: &File| {
            let bytes = bytes(&file.input)?;
            if content_hash(&bytes) != file.hash {
                let (message, help) = ("this file changed while it was being read", "run again");
                return Err(Box::new(
                    Diagnostic::error(crdsmith_diagnostic::codes::SOURCE_CHANGED, message, help)
                        .in_file(&file.input.name),
                ));
            }
            self.parse(&bytes, file.hash);
            Ok(())
        };
        let outcomes = in_turn(files, Stage::Reading, self.observer, load);
        outcomes.into_iter().filter_map(Result::err).map(|failure| *failure).collect()
    }

    fn recall(&self, input: &Input, stamp: Option<Stamp>) -> Option<Hash> {
        let Body::File(path) = &input.body else { return None };
        let (known, hash) = *self.known.files.get(&path_key(path))?;
        (Some(known) == stamp && self.known.summaries.contains_key(&hash)).then_some(hash)
    }

    /// `stamp` was taken before the read, so an edit in between leaves a stamp that matches nothing.
    fn read(&self, input: &Input, stamp: Option<Stamp>) -> Result<Hash, Box<Diagnostic>> {
        let bytes = bytes(input)?;
        let hash = content_hash(&bytes);
        if let (Body::File(path), Some(stamp)) = (&input.body, stamp) {
            self.known.files.insert(path_key(path), (stamp, hash));
        }
        if !self.known.summaries.contains_key(&hash) && self.parsed.insert(hash) {
            let summary = self.parse(&bytes, hash);
            self.known.summaries.insert(hash, Arc::new(summary));
        }
        Ok(hash)
    }

    fn parse(&self, bytes: &[u8], hash: Hash) -> Summary {
        let parsed = crdsmith_schema::parse(bytes);
        let parted = parsed.definitions.into_iter().map(Entry::of);
        let (entries, definitions) = parted.map(|(entry, definition)| (entry, Arc::new(definition))).unzip();
        self.definitions.insert(hash, definitions);
        Summary { entries, problems: parsed.problems }
    }
}

fn stamp(input: &Input) -> Option<Stamp> {
    let Body::File(path) = &input.body else { return None };
    path.metadata().ok().as_ref().map(Stamp::of)
}

fn bytes(input: &Input) -> Result<Cow<'_, [u8]>, Box<Diagnostic>> {
    match &input.body {
        Body::Bytes(bytes) => Ok(bytes.into()),
        Body::File(path) => crdsmith_sources::read_file(path)
            .map(Cow::Owned)
            .map_err(|error| crdsmith_sources::unreadable(&input.name, &error).into()),
    }
}

/// All cores hash a long stream, since they may have nothing else to do until it is parsed.
fn content_hash(bytes: &[u8]) -> Hash {
    if bytes.len() < 4 << 20 { blake3::hash(bytes) } else { blake3::Hasher::new().update_rayon(bytes).finalize() }
}

/// Paths need not be text, and the cache has no use for them but as keys.
fn path_key(path: &Path) -> Hash {
    blake3::hash(path.as_os_str().as_encoded_bytes())
}

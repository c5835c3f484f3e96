//! Reads and hashes source files, and holds the definitions that a run needs, up to a budget.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use blake3::Hash;
use crdsmith_db::Summary;
use crdsmith_diagnostic::Diagnostic;
use crdsmith_schema::Definition;
use crdsmith_sources::{Body, Input};
use dashmap::{DashMap, DashSet};

use crate::cache::contents::Definitions;
use crate::cache::sources::SourceCache;
use crate::cache::stamp::Stamp;
use crate::parallel::{Observer, map_in_order};
use crate::report::Stage;
use crate::stages::loader::{Loader, SourceFile, content_hash};
use crate::stages::long_source;

/// How many bytes of source may have their definitions in memory for a whole run. The definitions of further files are
/// loaded from the cache when their module's turn comes. Unit tests get a low budget, which a few small files exceed.
const MAX_HELD_BYTES: u64 = if cfg!(test) { 1 << 10 } else { 128 << 20 };

/// Serves one run, and keeps the definitions that it holds until it is dropped.
pub(crate) struct Reader<'a> {
    pub cache: &'a SourceCache,
    pub loader: &'a Loader<'a>,
    pub observer: Observer<'a>,
    /// The hashes of the content that some thread has summarized or is summarizing.
    claimed: DashSet<Hash>,
    /// By content hash.
    definitions: DashMap<Hash, Definitions>,
    /// The size of the files that have asked for room in the budget.
    requested_bytes: AtomicU64,
}

impl<'a> Reader<'a> {
    pub fn new(cache: &'a SourceCache, loader: &'a Loader<'a>, observer: Observer<'a>) -> Self {
        let (claimed, definitions) = (DashSet::new(), DashMap::new());
        Self { cache, loader, observer, claimed, definitions, requested_bytes: AtomicU64::new(0) }
    }

    /// Gives the hash of an input's content, and makes sure that the cache gets its summary.
    ///
    /// `stamp` was taken before the read, so an edit in between leaves a stamp that matches nothing.
    pub fn summarize(&self, input: &Input, stamp: Option<Stamp>) -> Result<Hash, Box<Diagnostic>> {
        let body = &input.body;
        let hash = if long_source::is_long(body) { self.summarize_long(input) } else { self.summarize_short(body) };
        let hash = hash.map_err(|error| crdsmith_sources::unreadable(&input.name, &error))?;
        if let (Body::File(path), Some(stamp)) = (&input.body, stamp) {
            self.cache.set_content_hash(path, stamp, hash);
        }
        Ok(hash)
    }

    fn summarize_short(&self, body: &Body) -> io::Result<Hash> {
        let bytes = body.read()?;
        let hash = content_hash(&bytes);
        if !self.cache.summaries.contains_key(&hash) && self.claimed.insert(hash) {
            let summary = self.loader.contents.summary(&hash).unwrap_or_else(|| {
                let (summary, definitions) = self.loader.parse(hash, &bytes);
                if self.makes_room_for(&hash, &summary, bytes.len() as u64) {
                    self.definitions.insert(hash, definitions);
                }
                summary
            });
            self.cache.summaries.insert(hash, Arc::new(summary));
        }
        Ok(hash)
    }

    fn summarize_long(&self, input: &Input) -> io::Result<Hash> {
        let (hash, summary) = self.loader.summarize_long(input)?;
        self.cache.summaries.entry(hash).or_insert_with(|| Arc::new(summary));
        Ok(hash)
    }

    /// Makes the reader hold the definitions of `files`, and gives the errors of any file that cannot be read.
    pub fn load<'f>(&self, files: impl Iterator<Item = &'f SourceFile>) -> Vec<Diagnostic> {
        self.load_each(self.not_held(files))
    }

    /// As [`Self::load`], for as many files as the budget allows.
    pub fn load_within_budget<'f>(&self, files: impl Iterator<Item = &'f SourceFile>) -> Vec<Diagnostic> {
        let mut files = self.not_held(files);
        files.retain(|file| self.makes_room_for(&file.hash, &file.summary, file.size));
        self.load_each(files)
    }

    /// The definition of one entry of a file's summary, if the reader holds the file.
    pub fn definition(&self, file: &SourceFile, entry: usize) -> Option<Arc<Definition>> {
        self.definitions.get(&file.hash)?.get(entry).cloned()
    }

    /// Two sorts of file are held even beyond the budget. A file with several groups would be loaded whole by each of its
    /// modules. A file that the cache lacks would be parsed again, and might have changed when half the SDK is written.
    fn makes_room_for(&self, hash: &Hash, summary: &Summary, size: u64) -> bool {
        if summary.entries.is_empty() {
            return false;
        }
        let fits = self.requested_bytes.fetch_add(size, Ordering::Relaxed) + size <= MAX_HELD_BYTES;
        let has_several_groups =
            || summary.entries.windows(2).any(|pair| pair[0].outline.gvk.group != pair[1].outline.gvk.group);
        fits || has_several_groups() || !self.loader.contents.has_source(hash)
    }

    /// One file for each content that is not held, largest first.
    fn not_held<'f>(&self, files: impl Iterator<Item = &'f SourceFile>) -> Vec<&'f SourceFile> {
        let mut seen = HashSet::new();
        let missing = files.filter(|file| !self.definitions.contains_key(&file.hash) && seen.insert(file.hash));
        let mut missing: Vec<_> = missing.collect();
        missing.sort_by_key(|file| Reverse(file.size));
        missing
    }

    fn load_each(&self, files: Vec<&SourceFile>) -> Vec<Diagnostic> {
        let results = map_in_order(files, Stage::Reading, self.observer, |file| {
            self.loader.load(file).map(|definitions| _ = self.definitions.insert(file.hash, definitions))
        });
        results.into_iter().filter_map(Result::err).map(|error| *error).collect()
    }
}

#[cfg(test)]
mod tests {
    use crdsmith_diagnostic::codes;
    use crdsmith_store::Store;

    use super::*;
    use crate::parallel::UNOBSERVED;

    /// A stream with a CRD for each Kind, and a long comment after each.
    fn long_stream(kinds: [&str; 2]) -> Input {
        let document = |kind: &str| {
            let spec = format!("{{group: a.io, names: {{kind: {kind}}}, versions: [{{name: v1}}]}}");
            let comment = "#".repeat(100_000);
            format!(
                "---\napiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec: {spec}\n{comment}\n"
            )
        };
        let body = Body::Bytes(kinds.map(document).concat().into());
        assert!(long_source::is_long(&body));
        Input { name: "all.yaml".into(), body, is_named: true }
    }

    fn summarized(reader: &Reader<'_>, input: Input) -> SourceFile {
        let hash = reader.summarize(&input, None).unwrap();
        SourceFile { input, size: 0, hash, summary: reader.cache.summary(&hash).unwrap() }
    }

    #[test]
    fn a_long_source_holds_no_definitions_until_it_is_loaded() {
        let (cache, store) = (SourceCache::default(), Store::default());
        let loader = Loader::new(&store);
        let reader = Reader::new(&cache, &loader, UNOBSERVED);
        let file = summarized(&reader, long_stream(["Ant", "Bee"]));
        assert_eq!((file.summary.entries.len(), reader.definition(&file, 1)), (2, None));

        assert_eq!(reader.load([&file].into_iter()), []);
        assert_eq!(&*reader.definition(&file, 1).unwrap().gvk.kind, "Bee");
        assert_eq!(loader.files_parsed(), 1);
    }

    #[test]
    fn a_long_source_that_changes_before_it_is_loaded_is_an_error() {
        let (cache, store) = (SourceCache::default(), Store::default());
        let loader = Loader::new(&store);
        let reader = Reader::new(&cache, &loader, UNOBSERVED);
        let file =
            SourceFile { input: long_stream(["Ant", "Bug"]), ..summarized(&reader, long_stream(["Ant", "Bee"])) };
        assert_eq!(reader.load([&file].into_iter())[0].code, codes::SOURCE_CHANGED);
    }
}

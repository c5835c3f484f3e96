//! Reads, hashes and parses source files, and parses no content twice in a run, except a very long source.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::io;
use std::sync::Arc;

use blake3::Hash;
use crdsmith_db::{Entry, Summary};
use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_schema::{Definition, Keep, Parsed};
use crdsmith_sources::{Body, Input};
use dashmap::{DashMap, DashSet};

use crate::cache::sources::SourceCache;
use crate::cache::stamp::Stamp;
use crate::parallel::{Observer, map_in_order};
use crate::report::Stage;
use crate::stages::long_source;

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
    /// The claimed hashes of long sources that were parsed only for their summaries.
    summarized_only: DashSet<Hash>,
    /// By content hash, in the order of the summary's entries.
    definitions: DashMap<Hash, Vec<Arc<Definition>>>,
}

impl<'a> Reader<'a> {
    pub fn new(cache: &'a SourceCache, observer: Observer<'a>) -> Self {
        Self { cache, observer, claimed: DashSet::new(), summarized_only: DashSet::new(), definitions: DashMap::new() }
    }

    pub fn files_parsed(&self) -> usize {
        self.claimed.len()
    }

    /// Gives the hash of an input's content, and makes sure that the cache gets its summary.
    ///
    /// `stamp` was taken before the read, so an edit in between leaves a stamp that matches nothing.
    pub fn summarize(&self, input: &Input, stamp: Option<Stamp>) -> Result<Hash, Box<Diagnostic>> {
        let body = &input.body;
        let hash = if long_source::is_long(body) { self.summarize_long(body) } else { self.summarize_short(body) };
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
            let (summary, definitions) = split(crdsmith_schema::parse(&bytes));
            self.definitions.insert(hash, definitions);
            self.cache.summaries.insert(hash, Arc::new(Summary { is_blank: is_blank(&bytes), ..summary }));
        }
        Ok(hash)
    }

    /// Keeps no definitions, so that listing or refusing a source takes little memory however long the source is.
    fn summarize_long(&self, body: &Body) -> io::Result<Hash> {
        let mut summary = Summary::default();
        let hash = long_source::parse(body, Keep::Projection, |part| summary.append(split(part).0))?;
        if self.claimed.insert(hash) {
            self.summarized_only.insert(hash);
        }
        self.cache.summaries.entry(hash).or_insert_with(|| Arc::new(summary));
        Ok(hash)
    }

    /// Parses those of `files` whose definitions are not in memory, and gives the errors of any that cannot be read.
    pub fn load<'f>(&self, files: impl Iterator<Item = &'f SourceFile>) -> Vec<Diagnostic> {
        let claim = |hash: Hash| self.claimed.insert(hash) || self.summarized_only.remove(&hash).is_some();
        let mut unparsed: Vec<_> = files.filter(|file| claim(file.hash)).collect();
        unparsed.sort_by_key(|file| Reverse(file.size));
        let results = map_in_order(unparsed, Stage::Reading, self.observer, |file| self.load_file(file));
        results.into_iter().filter_map(Result::err).map(|error| *error).collect()
    }

    /// The definition of one entry of a file's summary, once the file is loaded.
    pub fn definition(&self, file: &SourceFile, entry: usize) -> Option<Arc<Definition>> {
        self.definitions.get(&file.hash)?.get(entry).cloned()
    }

    fn load_file(&self, file: &SourceFile) -> Result<(), Box<Diagnostic>> {
        let mut definitions = Vec::new();
        parse_again(file, Keep::Projection, |part| definitions.extend(split(part).1))?;
        self.definitions.insert(file.hash, definitions);
        Ok(())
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

fn split(parsed: Parsed) -> (Summary, Vec<Arc<Definition>>) {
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
fn content_hash(bytes: &[u8]) -> Hash {
    if bytes.len() < 4 << 20 { blake3::hash(bytes) } else { blake3::Hasher::new().update_rayon(bytes).finalize() }
}

#[cfg(test)]
mod tests {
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
        let cache = SourceCache::default();
        let reader = Reader::new(&cache, UNOBSERVED);
        let file = summarized(&reader, long_stream(["Ant", "Bee"]));
        assert_eq!((file.summary.entries.len(), reader.definition(&file, 1)), (2, None));

        assert_eq!(reader.load([&file].into_iter()), []);
        assert_eq!(&*reader.definition(&file, 1).unwrap().gvk.kind, "Bee");
        assert_eq!(reader.files_parsed(), 1);
    }

    #[test]
    fn a_long_source_that_changes_before_it_is_loaded_is_an_error() {
        let cache = SourceCache::default();
        let reader = Reader::new(&cache, UNOBSERVED);
        let file =
            SourceFile { input: long_stream(["Ant", "Bug"]), ..summarized(&reader, long_stream(["Ant", "Bee"])) };
        assert_eq!(reader.load([&file].into_iter())[0].code, codes::SOURCE_CHANGED);
    }
}

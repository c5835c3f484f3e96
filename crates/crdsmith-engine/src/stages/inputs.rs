//! Stage 1: a package's files, each with its content hash and summary.

use std::cmp::Reverse;
use std::time::SystemTime;

use blake3::Hash;
use crdsmith_diagnostic::Diagnostic;
use crdsmith_sources::{Body, Input, Resolved};
use rayon::prelude::*;

use crate::cache::sources::SourceCache;
use crate::cache::stamp::Stamp;
use crate::parallel::map_in_order;
use crate::report::Stage;
use crate::stages::loader::SourceFile;
use crate::stages::reader::Reader;

pub(crate) struct Inputs {
    /// Sorted by name.
    pub files: Vec<SourceFile>,
    /// The errors of the sources that could not be read, and the warnings of the others.
    pub diagnostics: Vec<Diagnostic>,
    /// The charts that were read only in part.
    pub partial_charts: Vec<String>,
    /// The links that a search found, and that lead to nothing.
    pub dangling_links: Vec<String>,
    /// Whether the cache lacked some file, and so has learnt something that is worth saving.
    pub missed_cache: bool,
}

/// Opens only the files whose stamps the cache does not know.
pub(crate) fn read(resolved: Resolved, reader: &Reader<'_>) -> Inputs {
    let mut diagnostics = resolved.failures;
    diagnostics.extend(resolved.warnings);
    let now = SystemTime::now();
    let mut lookups: Vec<_> = resolved.inputs.into_par_iter().map(|input| look_up(input, reader.cache)).collect();

    let mut misses: Vec<_> = lookups.iter_mut().filter(|lookup| lookup.hash.is_none()).collect();
    let missed_cache = !misses.is_empty();
    misses.sort_by_key(|lookup| Reverse(lookup.size));
    let results = map_in_order(misses, Stage::Reading, reader.observer, |lookup| {
        let stamp = lookup.stamp.and_then(|stamp| stamp.if_reliable(now));
        reader.summarize(&lookup.input, stamp).map(|hash| lookup.hash = Some(hash))
    });
    diagnostics.extend(results.into_iter().filter_map(Result::err).map(|error| *error));

    let files = lookups.into_iter().filter_map(|Lookup { input, size, hash, .. }| {
        let hash = hash?;
        Some(SourceFile { input, size, hash, summary: reader.cache.summary(&hash)? })
    });
    let (partial_charts, dangling_links) = (resolved.partial_charts, resolved.dangling_links);
    Inputs { files: files.collect(), diagnostics, partial_charts, dangling_links, missed_cache }
}

/// What is known of an input without reading it.
struct Lookup {
    input: Input,
    size: u64,
    stamp: Option<Stamp>,
    hash: Option<Hash>,
}

fn look_up(input: Input, cache: &SourceCache) -> Lookup {
    match &input.body {
        Body::Bytes(_) | Body::Spooled(_) => {
            Lookup { size: input.body.size().unwrap_or(0), stamp: None, hash: None, input }
        }
        Body::File(path) => {
            let stamp = path.metadata().ok().as_ref().map(Stamp::of);
            let hash = stamp.and_then(|stamp| cache.content_hash(path, stamp));
            Lookup { size: stamp.map_or(0, |stamp| stamp.size), stamp, hash, input }
        }
    }
}

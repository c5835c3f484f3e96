//! Hashes and parses a source that is too long to read into memory, in one pass.

use std::io::{self, Read};

use blake3::{Hash, Hasher};
use crdsmith_schema::{Keep, Parsed, parse_stream};
use crdsmith_sources::{Body, MAX_BYTES};

/// Unit tests get a low threshold, since an unoptimised build takes many seconds for a source of the real length.
const MAX_SHORT_BYTES: u64 = if cfg!(test) { 1 << 17 } else { MAX_BYTES };

pub(crate) fn is_long(body: &Body) -> bool {
    body.size().is_ok_and(|size| size > MAX_SHORT_BYTES)
}

/// Calls `each` with every part of the source, and returns a hash of the content.
///
/// Reading stops soon after a syntax error. The hash then covers only what was read, which is all that the parts
/// depend on.
pub(crate) fn parse(body: &Body, keep: Keep, each: impl FnMut(Parsed)) -> io::Result<Hash> {
    let mut reader = HashingReader { source: body.open()?, hasher: Hasher::new() };
    // Sets a source that was read in part apart from a source that ends there.
    reader.hasher.update(&body.size()?.to_le_bytes());
    parse_stream(&mut reader, keep, each)?;
    Ok(reader.hasher.finalize())
}

struct HashingReader<R> {
    source: R,
    hasher: Hasher,
}

impl<R: Read> Read for HashingReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        self.hasher.update(&buffer[..length]);
        Ok(length)
    }
}

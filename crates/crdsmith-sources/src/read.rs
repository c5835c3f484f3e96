//! Reads a file or stream into memory, up to a limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The longest file that is read into memory whole. A longer source of CRDs is parsed as a stream.
pub const MAX_BYTES: u64 = 256 << 20;
/// The most that a pipe, a server or a program may send. Unlike a file, these may never end.
pub(crate) const MAX_STREAM_BYTES: u64 = 1536 << 20;

/// Reads a file, unless the file is larger than [`MAX_BYTES`].
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    read_limited(file, size, MAX_BYTES)
}

/// Reads a stream to its end. `expected_size` is 0 if the size is not known.
pub(crate) fn read_limited(reader: impl Read, expected_size: u64, limit: u64) -> io::Result<Vec<u8>> {
    if expected_size > limit {
        return Err(too_large(limit));
    }
    let mut bytes = Vec::with_capacity(expected_size as usize);
    let size = reader.take(limit + 1).read_to_end(&mut bytes)?;
    if size as u64 > limit {
        return Err(too_large(limit));
    }
    Ok(bytes)
}

pub(crate) fn too_large(limit: u64) -> io::Error {
    io::Error::new(io::ErrorKind::FileTooLarge, format!("this is larger than the limit of {} MiB", limit >> 20))
}

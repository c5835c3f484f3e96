//! The content of an input, which may be too long to hold in memory.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use crate::read::{MAX_BYTES, MAX_STREAM_BYTES, read_file, read_limited, too_large};

/// A longer stream is kept in a temporary file.
const MAX_BYTES_IN_MEMORY: u64 = 64 << 20;

/// The content of an [`Input`](crate::Input).
#[derive(Debug, PartialEq, Eq)]
pub enum Body {
    /// A regular file.
    File(PathBuf),
    /// The bytes that came from a pipe, a program or a server.
    Bytes(Vec<u8>),
    /// A long stream that came from a pipe, a program or a server.
    Spooled(Spool),
}

impl Body {
    /// Reads a stream to its end, unless the stream is longer than [`MAX_STREAM_BYTES`].
    pub(crate) fn from_stream(stream: impl Read) -> io::Result<Self> {
        Self::from_stream_within(stream, MAX_BYTES_IN_MEMORY, MAX_STREAM_BYTES)
    }

    fn from_stream_within(stream: impl Read, max_in_memory: u64, limit: u64) -> io::Result<Self> {
        let (mut stream, mut head) = (stream.take(limit + 1), Vec::new());
        if stream.by_ref().take(max_in_memory + 1).read_to_end(&mut head)? as u64 <= max_in_memory {
            return Ok(Self::Bytes(head));
        }
        let mut file = tempfile::tempfile()?;
        let size = io::copy(&mut head.as_slice().chain(stream), &mut file)?;
        if size > limit {
            return Err(too_large(limit));
        }
        Ok(Self::Spooled(Spool { file: Mutex::new(file), size }))
    }

    /// The length of the content in bytes.
    pub fn size(&self) -> io::Result<u64> {
        match self {
            Self::File(path) => Ok(path.metadata()?.len()),
            Self::Bytes(bytes) => Ok(bytes.len() as u64),
            Self::Spooled(spool) => Ok(spool.size),
        }
    }

    /// The whole content. Content on disk is refused if it is longer than [`MAX_BYTES`]; [`Body::open`] has no limit.
    pub fn read(&self) -> io::Result<Cow<'_, [u8]>> {
        match self {
            Self::File(path) => read_file(path).map(Cow::Owned),
            Self::Bytes(bytes) => Ok(Cow::Borrowed(bytes)),
            Self::Spooled(spool) => read_limited(self.open()?, spool.size, MAX_BYTES).map(Cow::Owned),
        }
    }

    /// A reader at the start of the content.
    pub fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        Ok(match self {
            Self::File(path) => Box::new(File::open(path)?),
            Self::Bytes(bytes) => Box::new(bytes.as_slice()),
            Self::Spooled(spool) => Box::new(SpoolReader { spool, offset: 0 }),
        })
    }

    /// The whole content in one allocation. A vector that grows while it is filled would need twice the memory.
    pub(crate) fn into_bytes(self) -> io::Result<Vec<u8>> {
        match self {
            Self::Bytes(bytes) => Ok(bytes),
            _ => read_limited(self.open()?, self.size()?, MAX_STREAM_BYTES),
        }
    }
}

/// A temporary file that has no name, so that not even a killed run leaves it behind.
#[derive(Debug)]
pub struct Spool {
    file: Mutex<File>,
    size: u64,
}

/// A spool equals only itself.
impl PartialEq for Spool {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Spool {}

/// All readers of a spool share the file's position, so each reader keeps an offset of its own.
struct SpoolReader<'a> {
    spool: &'a Spool,
    offset: u64,
}

impl Read for SpoolReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.spool.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.offset))?;
        let length = file.read(buffer)?;
        self.offset += length as u64;
        Ok(length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_stream_is_spooled_and_can_be_read_many_times() {
        assert_eq!(Body::from_stream_within(&b"0123"[..], 4, 10).unwrap(), Body::Bytes(b"0123".into()));
        let body = Body::from_stream_within(&b"0123456789"[..], 4, 10).unwrap();
        assert!(matches!(body, Body::Spooled(_)));

        let mut first_reader = body.open().unwrap();
        first_reader.read_exact(&mut [0; 3]).unwrap();
        assert_eq!(*body.read().unwrap(), *b"0123456789");
        assert_eq!(io::read_to_string(first_reader).unwrap(), "3456789");
        assert_eq!(body.into_bytes().unwrap(), b"0123456789");
    }

    #[test]
    fn an_endless_stream_is_refused() {
        let error = Body::from_stream_within(io::repeat(b'#'), 4, 10).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::FileTooLarge);
    }
}

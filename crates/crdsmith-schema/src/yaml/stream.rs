//! Reads a source piece by piece, from memory or from a reader.

use std::io::{self, Read};
use std::sync::atomic::{AtomicUsize, Ordering};

use crdsmith_diagnostic::{Diagnostic, codes};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use rayon::prelude::*;

use super::limits::{self, Limits, MAX_DOCUMENT_BYTES};
use super::piece::{Piece, Visit};
use super::split::{self, Content, LONG_DOCUMENT, State, Window};
use super::text::Start;

/// How much of a reader is held in memory at once, unless a single document is longer.
const WINDOW: usize = 4 * LONG_DOCUMENT;

/// What came of a part of a source.
pub(crate) struct Batch<'a, T> {
    /// What the visitor gave for each document, in the source's order.
    pub results: Vec<T>,
    /// The error that ended the parsing, or the warning that the source is empty.
    pub diagnostic: Option<Diagnostic>,
    /// The bytes, in UTF-8, that were not parsed because of an error in this batch or an earlier batch.
    pub unparsed: &'a [u8],
}

/// Calls `visit` on each document, and then `finish` once. A syntax error ends the parsing.
pub(crate) fn read_bytes<T: Send, R>(bytes: &[u8], visit: Visit<'_, T>, finish: impl FnOnce(Batch<'_, T>) -> R) -> R {
    let (encoding, bom_length) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let from_utf16 = (encoding != UTF_8).then(|| encoding.decode_without_bom_handling(&bytes[bom_length..]).0);
    let bytes = from_utf16.as_deref().map_or(&bytes[bom_length..], str::as_bytes);
    finish(Stream::default().advance(Window { bytes, is_last: true }, visit).0)
}

/// Like [`read_bytes`], but calls `each` for every few megabytes, and holds no more than that or one long document.
///
/// After an error, `each` is given the rest of the source as `unparsed` for as long as it returns true.
pub(crate) fn read_stream<T: Send>(
    reader: impl Read,
    visit: Visit<'_, T>,
    mut each: impl FnMut(Batch<'_, T>) -> bool,
) -> io::Result<()> {
    let mut reader = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader);
    let (mut stream, mut buffer) = (Stream::default(), Vec::new());
    loop {
        // What is left over is searched again, so the window doubles while a document goes on.
        let wanted = WINDOW.max(buffer.len().min(MAX_DOCUMENT_BYTES.saturating_sub(buffer.len())));
        let is_last = reader.by_ref().take(wanted as u64).read_to_end(&mut buffer)? < wanted;
        let (batch, consumed) = stream.advance(Window { bytes: &buffer, is_last }, visit);
        let wants_unparsed = each(batch);
        if is_last || (stream.has_failed && !wants_unparsed) {
            return Ok(());
        }
        buffer.drain(..consumed);
    }
}

#[derive(Default)]
struct Stream {
    state: State,
    /// Where the next piece starts.
    start: Start,
    limits: Limits,
    has_text: bool,
    has_failed: bool,
}

impl Stream {
    /// Parses the pieces that end within the window, and returns how many bytes are no longer needed.
    fn advance<'a, T: Send>(&mut self, window: Window<'a>, visit: Visit<'_, T>) -> (Batch<'a, T>, usize) {
        let mut batch = Batch { results: Vec::new(), diagnostic: None, unparsed: window.bytes };
        if self.has_failed {
            return (batch, window.bytes.len());
        }
        self.has_text |= !window.bytes.trim_ascii_start().is_empty();
        let (pieces, consumed) = self.cut(window);
        let mut parsed_bytes = 0;
        for (piece, (mut results, error)) in pieces.iter().zip(self.parse(&pieces, visit)) {
            batch.results.append(&mut results);
            if let Some(error) = error {
                batch.diagnostic = Some(*error);
                break;
            }
            parsed_bytes += piece.bytes.len();
        }
        if batch.diagnostic.is_none() && window.bytes.len() - consumed > MAX_DOCUMENT_BYTES {
            batch.diagnostic = Some(limits::too_long());
        }
        self.has_failed = batch.diagnostic.is_some();
        if self.has_failed {
            batch.unparsed = &window.bytes[parsed_bytes..];
            return (batch, window.bytes.len());
        }
        if window.is_last && !self.has_text {
            let help = "if a command was to write CRDs here, check that it succeeded";
            batch.diagnostic = Some(Diagnostic::warning(codes::EMPTY_SOURCE, "this source is empty", help));
        }
        (Batch { unparsed: &[], ..batch }, consumed)
    }

    fn cut<'a>(&mut self, window: Window<'a>) -> (Vec<Piece<'a>>, usize) {
        let (mut pieces, mut rest) = (Vec::new(), window.bytes);
        // A List that has begun must be cut to its end, even if no bytes are left, so that it is reported as cut short.
        while !rest.is_empty() || !matches!(self.state, State::Documents) {
            let Some(cut) = split::next_cut(&self.state, Window { bytes: rest, ..window }) else { break };
            let (bytes, after) = rest.split_at(cut.length);
            let is_broken = matches!(cut.content, Content::Broken { .. });
            pieces.push(Piece { bytes, start: self.start, content: cut.content });
            (rest, self.state) = (after, cut.next);
            if is_broken || (window.is_last && rest.is_empty() && matches!(self.state, State::Documents)) {
                break;
            }
            self.start = self.start.after(bytes);
        }
        (pieces, window.bytes.len() - rest.len())
    }

    /// Parses pieces in parallel. Those after a piece that has failed are not begun.
    fn parse<T: Send>(&self, pieces: &[Piece<'_>], visit: Visit<'_, T>) -> Vec<(Vec<T>, Option<Box<Diagnostic>>)> {
        let first_failed = AtomicUsize::new(usize::MAX);
        let parse_one = |(index, piece): (usize, &Piece<'_>)| {
            let mut results = Vec::new();
            if index > first_failed.load(Ordering::Relaxed) {
                return (results, None);
            }
            let error = piece.parse(&self.limits, visit, &mut results).err();
            if error.is_some() {
                first_failed.fetch_min(index, Ordering::Relaxed);
            }
            (results, error)
        };
        pieces.par_iter().enumerate().with_max_len(1).map(parse_one).collect()
    }
}

//! The text of a source, and positions in it.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use crdsmith_diagnostic::Location;

/// How many bytes of a long line are shown on each side of a position.
const EXCERPT_RADIUS: usize = 80;

/// Where a node starts in its [`Text`]. A node that crdsmith made itself has no position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Position(u32);

impl Position {
    /// Sorts after every known position.
    pub const UNKNOWN: Self = Self(u32::MAX);

    pub fn at(offset: usize) -> Self {
        u32::try_from(offset).map_or(Self::UNKNOWN, Self)
    }

    pub fn offset(self) -> Option<usize> {
        (self != Self::UNKNOWN).then_some(self.0 as usize)
    }

    pub fn or(self, fallback: Self) -> Self {
        if self == Self::UNKNOWN { fallback } else { self }
    }
}

/// How much of its source stands before a [`Text`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Start {
    lines: usize,
    /// The bytes before the text on its first line. A List in JSON may be one long line.
    columns: usize,
}

impl Start {
    /// The start of what follows these bytes.
    pub fn after(self, bytes: &[u8]) -> Self {
        let lines = self.lines + memchr::memchr_iter(b'\n', bytes).count();
        match memchr::memrchr(b'\n', bytes) {
            Some(newline) => Self { lines, columns: bytes.len() - newline - 1 },
            None => Self { lines, columns: self.columns + bytes.len() },
        }
    }
}

/// A source, or a piece of a long source.
#[derive(Debug)]
pub(crate) struct Text<'a> {
    body: Cow<'a, str>,
    start: Start,
    newlines: OnceLock<Vec<usize>>,
    shared_copy: OnceLock<Arc<Text<'static>>>,
}

impl<'a> Text<'a> {
    pub fn new(body: impl Into<Cow<'a, str>>, start: Start) -> Self {
        Self { body: body.into(), start, newlines: OnceLock::new(), shared_copy: OnceLock::new() }
    }

    pub fn body(&self) -> &str {
        &self.body
    }

    /// A copy that outlives the source's bytes. All documents of a text share the same copy.
    pub fn to_shared(&self) -> Arc<Text<'static>> {
        Arc::clone(self.shared_copy.get_or_init(|| Arc::new(Text::new(self.body.to_string(), self.start))))
    }

    /// The position of a string that the parser borrowed from this text.
    ///
    /// serde gives positions to errors only. Asking where a borrowed string lies costs nothing, while asking a second
    /// parser would double the time of every run.
    pub fn position_of(&self, borrowed: &str) -> Position {
        let offset = borrowed.as_bytes().first().and_then(|first| self.body.as_bytes().element_offset(first));
        offset.map_or(Position::UNKNOWN, Position::at)
    }

    /// Whether the scalar at a position is written without quotes, and without a tag that makes it a string.
    pub fn is_plain_scalar(&self, position: Position) -> bool {
        let Some(before) = position.offset().and_then(|offset| self.body.get(..offset)) else { return false };
        if !before.ends_with(' ') {
            return !before.ends_with(['"', '\'']);
        }
        // An anchor may stand between the tag and the scalar.
        let (earlier, word) = split_last_word(before);
        let tag = if word.starts_with('&') { split_last_word(earlier).1 } else { word };
        tag != "!!str"
    }

    pub fn locate(&self, position: Position) -> Option<Location> {
        position.offset().map(|offset| self.location(offset))
    }

    /// The line, column and surrounding text of an offset. The caller knows the file's name, and adds it.
    pub fn location(&self, offset: usize) -> Location {
        let offset = self.body.floor_char_boundary(offset);
        let index = self.line_index(offset);
        let start = self.line_start(index);
        let end = self.newlines().get(index).copied().unwrap_or(self.body.len());
        let from = self.body.floor_char_boundary(start.max(offset.saturating_sub(EXCERPT_RADIUS)));
        let to = self.body.floor_char_boundary(end.min(offset + EXCERPT_RADIUS));
        let columns_before = if index == 0 { self.start.columns } else { 0 };
        let caret = self.body[from..offset].trim_start().len();
        Location::position(
            self.start.lines + index + 1,
            columns_before + offset - start + 1,
            self.body[from..to].trim(),
            caret,
        )
    }

    /// The line that holds an offset, counted from 0 within this text.
    pub fn line_index(&self, offset: usize) -> usize {
        self.newlines().partition_point(|&newline| newline < offset)
    }

    /// The offset of a line, counted from 0 within this text.
    pub fn line_start(&self, index: usize) -> usize {
        let Some(line_above) = index.checked_sub(1) else { return 0 };
        self.newlines().get(line_above).map_or(self.body.len(), |newline| newline + 1)
    }

    fn newlines(&self) -> &[usize] {
        self.newlines.get_or_init(|| memchr::memchr_iter(b'\n', self.body.as_bytes()).collect())
    }
}

/// The text before the last word, and that word. Spaces after the word are ignored.
fn split_last_word(text: &str) -> (&str, &str) {
    let text = text.trim_end_matches(' ');
    text.split_at(text.rfind([' ', '\n', '[', '{', ',']).map_or(0, |separator| separator + 1))
}

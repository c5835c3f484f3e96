//! Problems, and the places that they point at.

use std::cell::OnceCell;

use serde::{Deserialize, Serialize};

use crate::Gvk;

/// Whether a problem stops generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Severity {
    /// The definition, or the rest of the source, is lost.
    Error,
    /// The definition is usable.
    Warning,
}

/// Something wrong with a source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    /// Whether it stops generation.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: String,
    /// Where it is.
    pub place: Option<Place>,
    /// The name of the CRD that it is in.
    pub crd: Option<String>,
    /// The definition that it is confined to.
    pub gvk: Option<Gvk>,
    /// The path of the property that it is in, such as `spec.rules[].name`.
    pub property: Option<String>,
}

impl Problem {
    pub(crate) fn error(message: impl Into<String>, help: impl Into<String>, place: Option<Place>) -> Box<Self> {
        let (message, help) = (message.into(), help.into());
        Box::new(Self { severity: Severity::Error, message, help, place, crd: None, gvk: None, property: None })
    }
}

/// A position in a source, with the text around it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// Counted from 1.
    pub line: usize,
    /// In bytes of UTF-8, counted from 1.
    pub column: usize,
    /// The line, or the part of a long one that is near the column.
    pub excerpt: String,
}

/// A run of whole lines of a source.
pub(crate) struct Text<'a> {
    pub body: &'a str,
    lines_before: usize,
    newlines: OnceCell<Vec<usize>>,
}

impl<'a> Text<'a> {
    pub fn new(body: &'a str, lines_before: usize) -> Self {
        Self { body, lines_before, newlines: OnceCell::new() }
    }

    /// Where a string that the parser borrowed from this text begins. serde gives positions to errors only, so this
    /// is how a sound document gets them.
    pub fn offset_of(&self, part: &str) -> Option<usize> {
        part.as_ptr().addr().checked_sub(self.body.as_ptr().addr()).filter(|&offset| offset < self.body.len())
    }

    pub fn place_of(&self, part: &str) -> Option<Place> {
        self.offset_of(part).map(|offset| self.place(offset))
    }

    pub fn place(&self, offset: usize) -> Place {
        const CONTEXT: usize = 80;
        let offset = self.body.floor_char_boundary(offset);
        let index = self.newlines().partition_point(|&newline| newline < offset);
        let start = self.line_start(index);
        let end = self.newlines().get(index).copied().unwrap_or(self.body.len());
        let from = self.body.floor_char_boundary(start.max(offset.saturating_sub(CONTEXT)));
        let to = self.body.floor_char_boundary(end.min(offset + CONTEXT));
        let excerpt = self.body[from..to].trim().to_owned();
        Place { line: self.lines_before + index + 1, column: offset - start + 1, excerpt }
    }

    /// The offset of a line, counted from 0 within this text.
    pub fn line_start(&self, index: usize) -> usize {
        index.checked_sub(1).map_or(0, |above| self.newlines().get(above).map_or(self.body.len(), |end| end + 1))
    }

    pub fn lines_before(&self) -> usize {
        self.lines_before
    }

    fn newlines(&self) -> &[usize] {
        self.newlines.get_or_init(|| memchr::memchr_iter(b'\n', self.body.as_bytes()).collect())
    }
}

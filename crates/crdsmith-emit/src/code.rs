//! A writer of indented lines.

use std::fmt::{Display, Write};

/// Source text under construction. Indentation follows the blocks opened here, never the text.
#[derive(Debug)]
pub struct Code {
    text: String,
    unit: &'static str,
    depth: usize,
}

impl Code {
    /// `unit` is one level of indentation.
    pub fn new(unit: &'static str) -> Self {
        Self { text: String::with_capacity(1 << 15), unit, depth: 0 }
    }

    /// Writes one line.
    pub fn line(&mut self, line: impl Display) {
        // Writing to a String cannot fail.
        self.line_with(|text| _ = write!(text, "{line}"));
    }

    /// Writes one line by appending to the text, which is quicker than formatting where lines are many.
    pub fn line_with(&mut self, append: impl FnOnce(&mut String)) {
        for _ in 0..self.depth {
            self.text.push_str(self.unit);
        }
        append(&mut self.text);
        self.text.push('\n');
    }

    /// Writes one line from its parts.
    pub fn join(&mut self, parts: &[&str]) {
        self.line_with(|text| text.extend(parts.iter().copied()));
    }

    /// Writes an empty line, unless the last one is empty too.
    pub fn blank(&mut self) {
        if !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    /// Writes lines one level deeper.
    pub fn indented(&mut self, body: impl FnOnce(&mut Self)) {
        self.depth += 1;
        body(self);
        self.depth -= 1;
    }

    /// Writes `open`, then the body one level deeper, then `close`.
    pub fn block(&mut self, open: impl Display, close: &str, body: impl FnOnce(&mut Self)) {
        self.line(open);
        self.indented(body);
        self.join(&[close]);
    }

    /// The text.
    pub fn finish(self) -> String {
        self.text
    }
}

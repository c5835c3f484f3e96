//! The place in a file that a diagnostic points at.

use std::fmt;

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use crate::printable::Printable;

/// A file, and perhaps a place in it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[non_exhaustive]
pub struct Location {
    /// A path as it was given, a URL without its credentials, or `<stdin>`.
    pub file: String,
    /// Counted from 1.
    pub line: Option<usize>,
    /// In bytes of UTF-8, counted from 1.
    pub column: Option<usize>,
    /// The line's text, or the part of a long line near the column.
    pub excerpt: Option<String>,
    /// The byte of `excerpt` that `column` refers to. The two differ because an excerpt leaves out indentation.
    #[serde(default)]
    pub(crate) caret: usize,
}

#[doc(hidden)]
impl Location {
    /// A file as a whole.
    pub fn file(file: impl ToString) -> Self {
        Self { file: file.to_string(), line: None, column: None, excerpt: None, caret: 0 }
    }

    /// A place in a text whose name [`Location::in_file`] supplies later. `caret` is the place's byte in `excerpt`.
    pub fn position(line: usize, column: usize, excerpt: impl Into<String>, caret: usize) -> Self {
        Self { file: String::new(), line: Some(line), column: Some(column), excerpt: Some(excerpt.into()), caret }
    }

    /// The same place in the file of this name.
    pub fn in_file(self, file: impl ToString) -> Self {
        Self { file: file.to_string(), ..self }
    }
}

/// `file:line:column`, or the file alone.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Printable(&self.file).fmt(f)?;
        for number in [self.line, self.column].into_iter().flatten() {
            write!(f, ":{number}")?;
        }
        Ok(())
    }
}

/// JSON output has the public fields. The cache's binary format also has the private field.
impl Serialize for Location {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_for_cache = !serializer.is_human_readable();
        let mut fields = serializer.serialize_struct("Location", 4 + usize::from(is_for_cache))?;
        fields.serialize_field("file", &self.file)?;
        fields.serialize_field("line", &self.line)?;
        fields.serialize_field("column", &self.column)?;
        fields.serialize_field("excerpt", &self.excerpt)?;
        if is_for_cache {
            fields.serialize_field("caret", &self.caret)?;
        }
        fields.end()
    }
}

//! A text file of the user's, which is saved in the encoding and with the line ends that it was read in.

use std::fmt::Display;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crdsmith_diagnostic::{Diagnostic, codes};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::paths::shown;
use crate::{Edit, Result};

pub(crate) struct Manifest {
    path: PathBuf,
    /// The text, in which CRLF has become LF if every line ended so.
    pub text: String,
    /// The encoding that the file's byte order mark names, if it has such a mark.
    marked_encoding: Option<&'static Encoding>,
    has_crlf: bool,
    /// What has been changed, in words. A file without a change is not written.
    changes: Vec<String>,
}

impl Manifest {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = crdsmith_sources::read_file(path).map_err(|error| Diagnostic::io(shown(path).as_ref(), &error))?;
        Self::decode(path, &bytes)
    }

    /// As [`Manifest::read`], but a file that does not exist is empty.
    pub fn read_or_empty(path: &Path) -> Result<Self> {
        match path.metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => Self::decode(path, &[]),
            _ => Self::read(path),
        }
    }

    fn decode(path: &Path, bytes: &[u8]) -> Result<Self> {
        let (text, _, is_malformed) = UTF_8.decode(bytes);
        let has_crlf = text.contains('\n') && text.matches("\r\n").count() == text.matches('\n').count();
        let manifest = Self {
            path: path.to_owned(),
            text: if has_crlf { text.replace("\r\n", "\n") } else { text.into_owned() },
            marked_encoding: Encoding::for_bom(bytes).map(|(encoding, _)| encoding),
            has_crlf,
            changes: Vec::new(),
        };
        if is_malformed || manifest.text.contains('\0') {
            return Err(manifest.invalid("it is not UTF-8, and has no byte order mark that fits its content"));
        }
        Ok(manifest)
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// The error for a file that is not what its format demands.
    pub fn invalid(&self, cause: impl Display) -> Box<Diagnostic> {
        let message = format!("this file cannot be read: {cause}");
        let error = Diagnostic::error(codes::INVALID_PROJECT_FILE, message, "correct the file and run again");
        error.about(shown(&self.path).as_ref()).into()
    }

    /// Notes a change that the caller makes to `text`.
    pub fn record(&mut self, change: String) {
        self.changes.push(change);
    }

    /// Puts `line` in place of the first line for which `is_replaced` is true, or else at the end.
    pub fn put_line(&mut self, line: &str, is_replaced: impl Fn(&str) -> bool) {
        let mut lines: Vec<&str> = self.text.split_terminator('\n').collect();
        let change = match lines.iter().position(|old| is_replaced(old)) {
            Some(index) => {
                lines[index] = line;
                format!("changed line {} to `{}`", index + 1, line.trim())
            }
            None => {
                lines.push(line);
                format!("added `{}`", line.trim())
            }
        };
        self.text = lines.join("\n") + "\n";
        self.record(change);
    }

    /// Writes the file if it has changed, and returns the changes.
    pub fn save(self) -> Result<Vec<Edit>> {
        let file = shown(&self.path);
        if !self.changes.is_empty() {
            // A symbolic link stays, and the file that it points to is replaced.
            let real_path = self.path.canonicalize().unwrap_or_else(|_| self.path.clone());
            crdsmith_store::write_atomically(&real_path, &self.encoded())
                .map_err(|error| Diagnostic::io(file.as_ref(), &error))?;
        }
        Ok(self.changes.into_iter().map(|change| Edit { file: file.clone(), change }).collect())
    }

    fn encoded(&self) -> Vec<u8> {
        let mark = if self.marked_encoding.is_some() { "\u{FEFF}" } else { "" };
        let text = mark.to_owned() + &self.text.replace('\n', if self.has_crlf { "\r\n" } else { "\n" });
        match self.marked_encoding {
            Some(encoding) if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Some(encoding) if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into_bytes(),
        }
    }
}

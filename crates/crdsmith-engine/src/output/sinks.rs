//! Takes an emitter's files as they come, and compares them with a folder or writes them to it. No text is kept.

use crdsmith_diagnostic::Diagnostic;
use crdsmith_emit::{Sink, Warning};

use crate::cache::records::FileRecord;
use crate::cache::stamp::Stamp;
use crate::output::folder::{FileState, Folder};

/// What an emitter gave for one unit, or for a package's root.
#[derive(Default)]
pub(crate) struct Emitted {
    pub files: Vec<FileRecord>,
    pub warnings: Vec<Warning>,
    /// The files that a comparison found to differ, each with what the folder has in its place.
    pub changed: Vec<(String, FileState)>,
    /// How many files were written.
    pub written: usize,
    /// The first error. The files after it are left alone.
    pub error: Option<Box<Diagnostic>>,
}

impl Emitted {
    /// The warnings, each pointed at its source by `locate`, and the error.
    pub fn diagnostics(&self, locate: impl Fn(&Warning) -> Diagnostic) -> impl Iterator<Item = Diagnostic> {
        self.warnings.iter().map(locate).chain(self.error.as_deref().cloned())
    }
}

/// Compares the files that `emit` gives with those in the folder, and touches nothing.
pub(crate) fn compare(folder: &Folder, emit: impl FnOnce(&mut dyn Sink)) -> Emitted {
    let mut sink = ComparingSink { folder, emitted: Emitted::default() };
    emit(&mut sink);
    sink.emitted
}

/// Writes those of the files that `emit` gives that the folder does not already hold.
pub(crate) fn write(folder: &Folder, emit: impl FnOnce(&mut dyn Sink)) -> Emitted {
    let mut sink = WritingSink { folder, batch: Vec::new(), batch_bytes: 0, emitted: Emitted::default() };
    emit(&mut sink);
    sink.flush();
    sink.emitted
}

struct ComparingSink<'a> {
    folder: &'a Folder,
    emitted: Emitted,
}

impl Sink for ComparingSink<'_> {
    fn file(&mut self, path: String, text: String) {
        if self.emitted.error.is_some() {
            return;
        }
        match self.folder.compare(&path, &text) {
            Ok(FileState::Same(stamp)) => self.emitted.files.push(record(&path, &text, Some(stamp))),
            Ok(state) => {
                self.emitted.files.push(record(&path, &text, None));
                self.emitted.changed.push((path, state));
            }
            Err(error) => self.emitted.error = Some(error),
        }
    }

    fn warn(&mut self, warning: Warning) {
        self.emitted.warnings.push(warning);
    }
}

/// Writes in batches, because a path is listed before its file is written, and listing each alone would be slow.
struct WritingSink<'a> {
    folder: &'a Folder,
    batch: Vec<(String, String)>,
    batch_bytes: usize,
    emitted: Emitted,
}

impl Sink for WritingSink<'_> {
    fn file(&mut self, path: String, text: String) {
        const FULL_BATCH_BYTES: usize = 1 << 20;
        self.batch_bytes += text.len();
        self.batch.push((path, text));
        if self.batch_bytes >= FULL_BATCH_BYTES {
            self.flush();
        }
    }

    fn warn(&mut self, warning: Warning) {
        self.emitted.warnings.push(warning);
    }
}

impl WritingSink<'_> {
    fn flush(&mut self) {
        let batch = std::mem::take(&mut self.batch);
        self.batch_bytes = 0;
        if self.emitted.error.is_none() {
            self.emitted.error = self.write_batch(batch).err();
        }
    }

    fn write_batch(&mut self, batch: Vec<(String, String)>) -> Result<(), Box<Diagnostic>> {
        self.folder.extend_list(batch.iter().map(|(path, _)| path.as_str()))?;
        for (path, text) in batch {
            let stamp = match self.folder.compare(&path, &text)? {
                FileState::Same(stamp) => stamp,
                state => {
                    let stamp = self.folder.write(&path, &text, state)?;
                    self.emitted.written += 1;
                    stamp
                }
            };
            self.emitted.files.push(record(&path, &text, Some(stamp)));
        }
        Ok(())
    }
}

/// The path is copied, because records live long and an emitter's string may have spare capacity.
fn record(path: &str, text: &str, stamp: Option<Stamp>) -> FileRecord {
    FileRecord { path: path.to_owned(), hash: blake3::hash(text.as_bytes()), stamp }
}

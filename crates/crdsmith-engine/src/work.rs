//! Builds each module's model once, emits it for each target, and takes the files to their folders.

use std::sync::Arc;

use crdsmith_db::Member;
use crdsmith_emit::{Sink, Warning};
use crdsmith_model::{Module, Options};
use crdsmith_schema::Definition;

use crate::cache::FileRecord;
use crate::folder::{Folder, Outcome, State};
use crate::target::Target;
use crate::{Diagnostic, DriftKind};

/// One module, and the units to make of it.
#[derive(Clone)]
pub(crate) struct Job<'a> {
    pub members: Vec<(&'a Member, Arc<Definition>)>,
    pub options: &'a Options,
    /// Indexes of a target, and of a unit in it.
    pub units: Vec<(usize, usize)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pass {
    /// Touches nothing, so that whatever stands in the way is known before the first write.
    Compare,
    Write,
}

impl Job<'_> {
    pub fn run(self, targets: &[Target<'_>], pass: Pass) -> Vec<((usize, usize), Emitted)> {
        let members = self
            .members
            .iter()
            .map(|(member, definition)| crdsmith_model::Member { definition, other_versions: &member.other_versions });
        let module = Module::build(members, self.options);
        let emit = |&(target, unit): &(usize, usize)| {
            let Target { folder, output, units, .. } = &targets[target];
            ((target, unit), emit(folder, pass, |sink| output.emitter.unit(&units[unit].name, &module, sink)))
        };
        self.units.iter().map(emit).collect()
    }
}

/// What became of the files of one unit, or of a package's root.
#[derive(Default)]
pub(crate) struct Emitted {
    pub files: Vec<FileRecord>,
    pub warnings: Vec<Warning>,
    /// The files that were not as they should be. A writing pass has since written them.
    pub differing: Vec<(String, DriftKind)>,
    /// Those of them that crdsmith did not write.
    pub foreign: Vec<String>,
    /// After the first, the rest of the unit is left alone.
    pub error: Option<Box<Diagnostic>>,
}

pub(crate) fn emit(folder: &Folder, pass: Pass, emitter: impl FnOnce(&mut dyn Sink)) -> Emitted {
    let mut sink = FolderSink { folder, pass, batch: Vec::new(), bytes: 0, emitted: Emitted::default() };
    emitter(&mut sink);
    sink.flush();
    sink.emitted
}

/// Holds files in batches: a path is listed before its file is written, and listing each alone would be slow.
struct FolderSink<'a> {
    folder: &'a Folder,
    pass: Pass,
    batch: Vec<(String, String)>,
    bytes: usize,
    emitted: Emitted,
}

impl Sink for FolderSink<'_> {
    fn file(&mut self, path: String, text: String) {
        const BATCH: usize = 1 << 20;
        self.bytes += text.len();
        self.batch.push((path, text));
        if self.bytes >= BATCH {
            self.flush();
        }
    }

    fn warn(&mut self, warning: Warning) {
        self.emitted.warnings.push(warning);
    }
}

impl FolderSink<'_> {
    fn flush(&mut self) {
        let batch = std::mem::take(&mut self.batch);
        self.bytes = 0;
        if self.emitted.error.is_none() {
            self.emitted.error = self.deliver(batch).err();
        }
    }

    fn deliver(&mut self, batch: Vec<(String, String)>) -> Outcome<()> {
        let folder = self.folder;
        if self.pass == Pass::Write {
            folder
                .extend_list(batch.iter().map(|(path, _)| &**path).filter(|&path| !folder.list.paths.contains(path)))?;
        }
        for (path, text) in batch {
            let state = if folder.was_empty { State::Missing } else { folder.compare(&path, &text)? };
            let stamp = match state {
                State::Same(stamp) => Some(stamp),
                State::Missing | State::Differs { .. } => {
                    let stamp = (self.pass == Pass::Write).then(|| folder.write(&path, &text, state)).transpose()?;
                    let kind = if state == State::Missing { DriftKind::Missing } else { DriftKind::Stale };
                    self.emitted.differing.push((path.clone(), kind));
                    self.emitted.foreign.extend((state == State::Differs { foreign: true }).then(|| path.clone()));
                    stamp
                }
            };
            self.emitted.files.push(FileRecord { path, hash: blake3::hash(text.as_bytes()), stamp });
        }
        Ok(())
    }
}

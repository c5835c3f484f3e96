//! Builds each module's model once, emits it for each target, and takes the files to their folders.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use crdsmith_db::Member;
use crdsmith_emit::{Exports, Sink, Warning};
use crdsmith_model::{Module, ModuleName, Options};
use crdsmith_schema::Definition;

use crate::cache::FileRecord;
use crate::folder::{Folder, Outcome, State};
use crate::ingest::Ingest;
use crate::plan::Plan;
use crate::target::{Target, Unit};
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

impl<'a> Job<'a> {
    /// A job for each module that has a `chosen` unit, largest first, and the faults met in loading their definitions.
    pub fn of_units(
        targets: &[Target<'a>],
        ingest: &Ingest<'_>,
        chosen: impl Fn(&Unit<'_>) -> bool,
    ) -> (Vec<Self>, Vec<Diagnostic>) {
        let mut modules = BTreeMap::new();
        for (index, Target { plan, units, .. }) in targets.iter().enumerate() {
            for (place, unit) in units.iter().enumerate().filter(|(_, unit)| chosen(unit)) {
                modules.entry((plan.slot, unit.module)).or_insert((*plan, Vec::new())).1.push((index, place));
            }
        }
        let needed = modules.iter().flat_map(|(&(_, module), (plan, _))| plan.members(module).map(|(_, file)| file));
        let diagnostics = ingest.load(needed.collect());

        let jobs = modules.into_iter().map(|((_, module), (plan, units))| {
            let size: u64 = plan.members(module).map(|(_, file)| file.size / file.summary.entries.len() as u64).sum();
            (size, Self { units, ..Self::of_module(plan, module, ingest) })
        });
        let mut jobs: Vec<_> = jobs.collect();
        jobs.sort_by_key(|(size, _)| Reverse(*size));
        (jobs.into_iter().map(|(_, job)| job).collect(), diagnostics)
    }

    /// A job with no units. The module's files must be loaded.
    pub fn of_module(plan: &'a Plan<'a>, module: &ModuleName, ingest: &Ingest<'_>) -> Self {
        let members = plan.members(module).filter_map(|(it, _)| Some((it, plan.definition(&it.gvk, ingest)?)));
        Self { members: members.collect(), options: &plan.prepared.model, units: Vec::new() }
    }

    pub fn model(&self) -> Module<'_> {
        let members =
            self.members.iter().map(|(it, definition)| crdsmith_model::Member { definition, links: &it.links });
        Module::build(members, self.options)
    }

    pub fn exports(self, targets: &[Target<'_>]) -> Vec<((usize, usize), Exports)> {
        self.for_each_unit(targets, |target, unit, module| target.output.emitter.exports(&unit.name, module))
    }

    pub fn run(self, targets: &[Target<'_>], pass: Pass) -> Vec<((usize, usize), Emitted)> {
        self.for_each_unit(targets, |Target { folder, output, .. }, unit, module| {
            emit(folder, pass, |sink| output.emitter.unit(&unit.name, module, &unit.imports, sink))
        })
    }

    fn for_each_unit<T>(
        self,
        targets: &[Target<'_>],
        work: impl Fn(&Target<'_>, &Unit<'_>, &Module<'_>) -> T,
    ) -> Vec<((usize, usize), T)> {
        let module = self.model();
        let each = |&(target, unit): &(usize, usize)| {
            ((target, unit), work(&targets[target], &targets[target].units[unit], &module))
        };
        self.units.iter().map(each).collect()
    }
}

/// What became of the files of one unit, or of a package's root.
#[derive(Default)]
pub(crate) struct Emitted {
    pub files: Vec<FileRecord>,
    pub warnings: Vec<Warning>,
    /// How many a writing pass wrote.
    pub written: usize,
    /// Those that a comparing pass found not as they should be.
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
                _ if self.pass == Pass::Write => {
                    let stamp = folder.write(&path, &text, state)?;
                    self.emitted.written += 1;
                    Some(stamp)
                }
                State::Missing | State::Differs { .. } => {
                    let kind = if state == State::Missing { DriftKind::Missing } else { DriftKind::Stale };
                    self.emitted.differing.push((path.clone(), kind));
                    self.emitted.foreign.extend((state == State::Differs { foreign: true }).then(|| path.clone()));
                    None
                }
            };
            self.emitted.files.push(FileRecord {
                path: path.as_str().into(),
                hash: blake3::hash(text.as_bytes()),
                stamp,
            });
        }
        Ok(())
    }
}

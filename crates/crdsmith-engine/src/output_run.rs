//! Runs the last three [stages](crate::stages) on each batch of outputs. Most runs have a single batch.

use std::time::SystemTime;

use crdsmith_db::QueryGraph;
use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_store::Store;
use rayon::prelude::*;

use crate::cache::contents::ContentCache;
use crate::cache::entry::CacheEntries;
use crate::cache::records::without_unreliable_stamps;
use crate::cache::sources::SourceCache;
use crate::git_activity::GitActivity;
use crate::output::batches::Batch;
use crate::output::mode::Mode;
use crate::output::open::{self, Destination, OpenOutputs};
use crate::parallel::Observer;
use crate::prepare::Prepared;
use crate::report::Report;
use crate::stages::catalog::Catalog;
use crate::stages::change_set::{ChangeSet, RecordsByOutput};
use crate::stages::reader::Reader;
use crate::stages::{apply, stale};

/// The part of a run that comes after the catalogs are known.
pub(crate) struct OutputRun<'a> {
    pub packages: &'a [Prepared<'a>],
    pub catalogs: &'a [Catalog<'a>],
    pub mode: Mode,
    pub force: bool,
    pub observer: Observer<'a>,
    /// If this is set, nothing is written once git has changed the working tree.
    pub git: Option<&'a GitActivity>,
    /// Where the outputs' cache entries are saved, if they are.
    pub store: Option<&'a Store>,
    pub sources: &'a SourceCache,
    pub contents: ContentCache<'a>,
    pub graph: &'a mut QueryGraph,
    pub entries: &'a mut CacheEntries,
    /// Dropped as soon as no batch needs it, which frees the definitions that no stale unit needs.
    pub reader: Option<Reader<'a>>,
    pub report: Report,
}

/// What to do with a batch that has something to write.
#[derive(Clone, Copy)]
enum Turn {
    /// Only look for obstacles, since a later batch may have one too.
    Postpone,
    Write {
        is_last: bool,
    },
}

impl<'a> OutputRun<'a> {
    /// Nothing is written until every batch is known to have no obstacle. So the final batch is written first, and any
    /// other that has changes is then opened and compared again. `first_opened` is the first batch, if it is open.
    pub fn all_batches(mut self, batches: &[Batch<'a>], mut first_opened: Option<OpenOutputs<'a>>) -> Report {
        let mut postponed = Vec::new();
        for (position, batch) in batches.iter().enumerate() {
            let is_final = position + 1 == batches.len();
            let turn = if is_final { Turn::Write { is_last: postponed.is_empty() } } else { Turn::Postpone };
            let opened = first_opened.take().unwrap_or_else(|| self.open(batch));
            if !self.finishes_batch(&opened, turn) {
                postponed.push(batch);
            }
        }
        for (position, batch) in postponed.iter().enumerate() {
            if self.report.has_errors() {
                break;
            }
            let opened = self.open(batch);
            self.finishes_batch(&opened, Turn::Write { is_last: position + 1 == postponed.len() });
        }
        self.report
    }

    fn open(&self, batch: &Batch<'a>) -> OpenOutputs<'a> {
        open::open_all(batch, self.packages, self.entries, self.mode, self.force)
    }

    /// Returns false if the batch has changes that must wait for another turn.
    fn finishes_batch(&mut self, opened: &OpenOutputs<'a>, turn: Turn) -> bool {
        let Some(reader) = &self.reader else { return true };
        let errors_before = self.error_count();
        self.report.diagnostics.extend_from_slice(&opened.diagnostics);
        let (stale, modules) = stale::find(self.catalogs, &opened.outputs, self.graph, reader);
        self.report.diagnostics.extend_from_slice(&stale.diagnostics);
        if matches!(turn, Turn::Write { is_last: true }) {
            self.reader = None;
        }

        if self.error_count() == errors_before {
            let change_set = ChangeSet::compute(&stale, modules, self.mode, self.observer);
            self.report.diagnostics.extend_from_slice(&change_set.diagnostics);
            if matches!(turn, Turn::Postpone) && self.mode == Mode::Write && !change_set.is_empty() {
                return false;
            }
            let records = self.check_or_apply(change_set);
            self.remember(records);
        }
        self.report.units_total += stale.sdks().map(|units| units.current.len() + units.stale.len()).sum::<usize>();
        self.report.units_regenerated += stale.sdks().map(|units| units.stale.len()).sum::<usize>();
        true
    }

    fn error_count(&self) -> usize {
        self.report.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count()
    }

    fn check_or_apply<'c>(&mut self, change_set: ChangeSet<'c>) -> RecordsByOutput<'c> {
        if self.mode == Mode::Check {
            self.report.drift.extend(change_set.drift());
            return change_set.into_unchanged_records();
        }
        if self.git.is_some_and(GitActivity::has_interrupted) {
            let message = "git changed the working tree during this run";
            self.report.diagnostics.push(Diagnostic::error(codes::SOURCE_CHANGED, message, "wait for the next run"));
        }
        if self.report.has_errors() {
            return change_set.into_unchanged_records();
        }
        let applied = apply::apply(change_set, self.observer);
        self.report.diagnostics.extend(applied.diagnostics);
        self.report.files_written += applied.files_written;
        self.report.files_removed += applied.files_removed;
        applied.records
    }

    /// Keeps the records for the next run, and saves those that have changed.
    fn remember(&mut self, records: RecordsByOutput<'_>) {
        let now = SystemTime::now();
        for (units, records) in records {
            if matches!(units.output.destination, Destination::Folder(_)) {
                let (contents, stale) = (self.contents, units.stale.par_iter());
                stale.filter_map(|stale| records.get(&stale.unit.name)).for_each(|new| contents.save_unit(new));
            }
            let Some(entry) = self.entries.get_mut(&units.output.options.real_path) else { continue };
            entry.units = without_unreliable_stamps(records, now);
            let inputs = &units.catalog.inputs;
            if let Some(store) = self.store.filter(|_| inputs.missed_cache || units.changes_records()) {
                entry.save(store, &self.sources.records_of(inputs.files.iter().map(|file| (&file.input, file.hash))));
            }
        }
    }
}

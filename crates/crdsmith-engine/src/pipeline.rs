//! Runs the [stages](crate::stages) in order, and gathers what they give into a report.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crdsmith_db::QueryGraph;
use crdsmith_sources::lock::Pins;
use crdsmith_sources::{Context, Resolved, Wanted};
use crdsmith_store::Store;

use crate::cache::entry::{CacheEntries, CacheEntry};
use crate::cache::sources::SourceCache;
use crate::crds::embedded::EmbeddedCrds;
use crate::git_activity::GitActivity;
use crate::options::Settings;
use crate::output::batches;
use crate::output::list::LIST;
use crate::output::mode::Mode;
use crate::output::open;
use crate::output_run::OutputRun;
use crate::parallel::Observer;
use crate::prepare::Prepared;
use crate::quick_run::{LastRun, QuickRun};
use crate::report::Report;
use crate::stages::catalog::Catalog;
use crate::stages::inputs;
use crate::stages::loader::Loader;
use crate::stages::reader::Reader;

/// What an engine keeps from one run to the next.
pub(crate) struct Memory {
    sources: SourceCache,
    graph: QueryGraph,
    outputs: CacheEntries,
    /// Present in watch mode.
    pub watching: Option<Watching>,
}

/// What an engine keeps only in watch mode.
#[derive(Default)]
pub(crate) struct Watching {
    /// The real paths of the files that were saved since the last run, if nothing else has changed.
    pub saved_files: Option<BTreeSet<PathBuf>>,
    was_quick: bool,
    last_run: Option<LastRun>,
    #[cfg(feature = "validate")]
    crd_warnings: crate::stages::crd_warnings::CrdWarnings,
}

impl Watching {
    /// Forgets the saved files, and tells whether the run that has just ended was a [`QuickRun`].
    pub fn end_run(&mut self) -> bool {
        self.saved_files = None;
        std::mem::take(&mut self.was_quick)
    }
}

impl Memory {
    pub fn new() -> Self {
        let sources = SourceCache::default();
        Self {
            graph: QueryGraph::new(Arc::clone(&sources.summaries)),
            sources,
            outputs: CacheEntries::new(),
            watching: None,
        }
    }

    /// Loads the cache entries of the outputs that this engine has not seen before.
    fn load(&mut self, store: &Store, packages: &[Prepared<'_>]) {
        for output in packages.iter().flat_map(|package| &package.outputs) {
            if !self.outputs.contains_key(&output.real_path) {
                let (entry, sources) = CacheEntry::load(store, &output.real_path);
                self.sources.restore(sources);
                self.outputs.insert(output.real_path.clone(), entry);
            }
        }
    }

    /// Loads what is known of a package's sources, for a command that has no output to keep that with. If the package
    /// has no entry of its own yet, the entry of its first output serves.
    fn load_sources(&mut self, store: &Store, prepared: &Prepared<'_>) -> CacheEntry {
        let key = format!("sources {:?}", (env::current_dir().ok(), &prepared.package.base, &prepared.package.sources));
        let (entry, mut sources) = CacheEntry::load(store, Path::new(&key));
        if let Some(output) = prepared.outputs.first().filter(|_| sources.is_empty()) {
            (_, sources) = CacheEntry::load(store, &output.real_path);
        }
        self.sources.restore(sources);
        entry
    }
}

/// One run of an engine.
pub(crate) struct Pipeline<'e> {
    pub settings: &'e Settings,
    pub observer: Observer<'e>,
    pub memory: &'e mut Memory,
    /// Where fetched and parsed sources are kept. Without a cache folder this may be a temporary folder. The entries of
    /// outputs would be of no use there, so they go to a *lasting store*, which is the cache folder or nothing.
    pub store: &'e Store,
    /// The pins of remote sources. A source that had no pin has one afterwards.
    pub pins: &'e mut Pins,
    /// If this is set, nothing is written once git has changed the working tree.
    pub git: Option<&'e GitActivity>,
}

impl Pipeline<'_> {
    /// Runs the first two stages alone, and gives the catalog to `work`. The report has the catalog's diagnostics.
    pub fn with_catalog<T>(
        self,
        package: &Prepared<'_>,
        work: impl FnOnce(&Catalog<'_>, &Reader<'_>) -> T,
    ) -> (T, Report) {
        let mut resolved = resolve(std::slice::from_ref(package), self.settings, self.store, self.pins);
        let loader = Loader::new(self.store);
        let reader = Reader::new(&self.memory.sources, &loader, self.observer);
        let inputs = inputs::read(resolved.pop().unwrap_or_default(), &reader);
        let catalog = Catalog::build(0, package, inputs, &mut self.memory.graph, self.settings.keep_going);
        let result = work(&catalog, &reader);
        (result, report_of(&[catalog], &reader))
    }

    /// As [`Self::with_catalog`] for several packages, and keeps the summaries of their files in the cache folder.
    pub fn with_catalogs<T>(
        self,
        packages: &[Prepared<'_>],
        work: impl FnOnce(&[Catalog<'_>], &Reader<'_>) -> T,
    ) -> (T, Report) {
        let Self { settings, observer, memory, store, pins, .. } = self;
        let lasting_store = Store::new(settings.cache_dir.as_deref());
        let (resolved, entries): (_, Vec<_>) = rayon::join(
            || resolve(packages, settings, store, pins),
            || packages.iter().map(|package| memory.load_sources(&lasting_store, package)).collect(),
        );
        let loader = Loader::new(store);
        let reader = Reader::new(&memory.sources, &loader, observer);
        let mut catalogs = Vec::new();
        for (position, (resolved, mut entry)) in resolved.into_iter().zip(entries).enumerate() {
            let inputs = inputs::read(resolved, &reader);
            if inputs.missed_cache && lasting_store.keeps() {
                entry.save(
                    &lasting_store,
                    &memory.sources.records_of(inputs.files.iter().map(|file| (&file.input, file.hash))),
                );
            }
            catalogs.push(Catalog::build(
                position,
                &packages[position],
                inputs,
                &mut memory.graph,
                settings.keep_going,
            ));
        }
        let result = work(&catalogs, &reader);
        (result, report_of(&catalogs, &reader))
    }

    /// Brings the outputs up to date, or checks them.
    pub fn generate(mut self, packages: &[Prepared<'_>], mode: Mode) -> Report {
        self.quick_run(packages).unwrap_or_else(|| self.full_run(packages, mode))
    }

    /// `None` unless watch mode knows which files were saved, and a [`QuickRun`] can serve them.
    fn quick_run(&mut self, packages: &[Prepared<'_>]) -> Option<Report> {
        let watching = self.memory.watching.as_mut()?;
        let (last_run, saved_files) = watching.last_run.take().zip(watching.saved_files.take())?;
        let loader = Loader::new(self.store);
        let reader = Reader::new(&self.memory.sources, &loader, self.observer);
        let run = QuickRun { packages, reader: &reader, entries: &self.memory.outputs, git: self.git };
        let (report, last_run) = run.run(last_run, &saved_files)?;
        (watching.last_run, watching.was_quick) = (Some(last_run), true);
        Some(Report { files_parsed: loader.files_parsed(), ..report })
    }

    /// Runs the stages until one reports an error. A check stops before the last.
    fn full_run(self, packages: &[Prepared<'_>], mode: Mode) -> Report {
        let Self { settings, observer, memory, store, pins, git } = self;
        let lasting_store = Store::new(settings.cache_dir.as_deref());
        let (resolved, ()) =
            rayon::join(|| resolve(packages, settings, store, pins), || memory.load(&lasting_store, packages));

        let loader = Loader::new(store);
        let reader = Reader::new(&memory.sources, &loader, observer);
        let build_catalogs = || {
            let mut catalogs = Vec::new();
            for (position, (package, resolved)) in packages.iter().zip(resolved).enumerate() {
                let inputs = inputs::read(resolved, &reader);
                catalogs.push(Catalog::build(position, package, inputs, &mut memory.graph, settings.keep_going));
            }
            catalogs
        };
        // Verifying the outputs needs no source, so it runs beside the first two stages. But opening a folder creates
        // it, so a new folder waits until the input is known to be valid.
        let batches = batches::of(packages);
        let first_batch = batches.first().filter(|batch| open::all_folders_exist(batch));
        let open_first =
            || first_batch.map(|batch| open::open_all(batch, packages, &memory.outputs, mode, settings.force));
        let (catalogs, opened) = rayon::join(build_catalogs, open_first);
        memory.sources.forget_unused();
        let mut report = report_of(&catalogs, &reader);
        report.diagnostics.extend(packages.iter().filter_map(Prepared::warning_about_provider));
        #[cfg(feature = "validate")]
        if let Some(watching) = &mut memory.watching {
            report.diagnostics.extend(watching.crd_warnings.of(&catalogs, &report.diagnostics));
        }
        let valid_catalogs = catalogs.iter().filter(|catalog| !catalog.diagnostics.iter().any(|it| it.is_error()));
        report.diagnostics.extend(valid_catalogs.filter_map(EmbeddedCrds::of).flat_map(|crds| crds.plan.diagnostics));
        if report.has_errors() {
            return report;
        }
        let run = OutputRun {
            packages,
            catalogs: &catalogs,
            mode,
            force: settings.force,
            observer,
            git,
            store: (mode == Mode::Write && lasting_store.keeps()).then_some(&lasting_store),
            sources: &memory.sources,
            contents: loader.contents,
            graph: &mut memory.graph,
            entries: &mut memory.outputs,
            reader: Some(reader),
            report,
        };
        let report = run.all_batches(&batches, opened);
        if let Some(watching) = memory.watching.as_mut().filter(|_| report.succeeded()) {
            watching.last_run = Some(LastRun::new(catalogs, &report));
        }
        Report { files_parsed: loader.files_parsed(), ..report }
    }
}

/// Finds the files of each package, and fetches remote sources.
pub(crate) fn resolve(packages: &[Prepared<'_>], settings: &Settings, store: &Store, pins: &mut Pins) -> Vec<Resolved> {
    let requests: Vec<_> = packages.iter().map(|prepared| prepared.package.requests()).collect();
    crdsmith_sources::resolve(&requests, pins, &source_context(settings, store))
}

pub(crate) fn source_context(settings: &Settings, store: &Store) -> Context {
    let Settings { offline, timeout, .. } = *settings;
    Context { store: store.clone(), offline, timeout, list_of_generated: LIST, wanted: Wanted::Definitions }
}

fn report_of(catalogs: &[Catalog<'_>], reader: &Reader<'_>) -> Report {
    Report {
        diagnostics: catalogs.iter().flat_map(|catalog| &catalog.diagnostics).cloned().collect(),
        skipped: catalogs.iter().map(|catalog| catalog.skipped).sum(),
        files_parsed: reader.loader.files_parsed(),
        ..Report::default()
    }
}

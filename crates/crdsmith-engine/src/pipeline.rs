//! Runs the [stages](crate::stages) in order, and gathers what they give into a report.

use std::env;
use std::path::Path;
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
use crate::report::Report;
use crate::stages::catalog::Catalog;
use crate::stages::inputs;
use crate::stages::reader::Reader;

/// What an engine keeps from one run to the next.
pub(crate) struct Memory {
    sources: SourceCache,
    graph: QueryGraph,
    outputs: CacheEntries,
    /// Present in watch mode.
    #[cfg(feature = "validate")]
    pub crd_warnings: Option<crate::stages::crd_warnings::CrdWarnings>,
}

impl Memory {
    pub fn new() -> Self {
        let sources = SourceCache::default();
        Self {
            graph: QueryGraph::new(Arc::clone(&sources.summaries)),
            sources,
            outputs: CacheEntries::new(),
            #[cfg(feature = "validate")]
            crd_warnings: None,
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
    /// Where fetched sources are kept.
    pub downloads: &'e Store,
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
        let mut resolved = resolve(std::slice::from_ref(package), self.settings, self.downloads, self.pins);
        let reader = Reader::new(&self.memory.sources, self.observer);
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
        let Self { settings, observer, memory, downloads, pins, .. } = self;
        let store = Store::new(settings.cache_dir.as_deref());
        let (resolved, entries): (_, Vec<_>) = rayon::join(
            || resolve(packages, settings, downloads, pins),
            || packages.iter().map(|package| memory.load_sources(&store, package)).collect(),
        );
        let reader = Reader::new(&memory.sources, observer);
        let mut catalogs = Vec::new();
        for (position, (resolved, mut entry)) in resolved.into_iter().zip(entries).enumerate() {
            let inputs = inputs::read(resolved, &reader);
            if inputs.missed_cache && store.keeps() {
                entry
                    .save(&store, &memory.sources.records_of(inputs.files.iter().map(|file| (&file.input, file.hash))));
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

    /// Runs the stages until one reports an error. A check stops before the last.
    pub fn generate(self, packages: &[Prepared<'_>], mode: Mode) -> Report {
        let Self { settings, observer, memory, downloads, pins, git } = self;
        let store = Store::new(settings.cache_dir.as_deref());
        let (resolved, ()) =
            rayon::join(|| resolve(packages, settings, downloads, pins), || memory.load(&store, packages));

        let reader = Reader::new(&memory.sources, observer);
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
        if let Some(crd_warnings) = &mut memory.crd_warnings {
            report.diagnostics.extend(crd_warnings.of(&catalogs, &report.diagnostics));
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
            store: (mode == Mode::Write && store.keeps()).then_some(&store),
            sources: &memory.sources,
            graph: &mut memory.graph,
            entries: &mut memory.outputs,
            reader: Some(reader),
            report,
        };
        run.all_batches(&batches, opened)
    }
}

/// Finds the files of each package, and fetches remote sources.
pub(crate) fn resolve(
    packages: &[Prepared<'_>],
    settings: &Settings,
    downloads: &Store,
    pins: &mut Pins,
) -> Vec<Resolved> {
    let requests: Vec<_> = packages.iter().map(|prepared| prepared.package.requests()).collect();
    crdsmith_sources::resolve(&requests, pins, &source_context(settings, downloads))
}

pub(crate) fn source_context(settings: &Settings, downloads: &Store) -> Context {
    let Settings { offline, timeout, .. } = *settings;
    Context { store: downloads.clone(), offline, timeout, list_of_generated: LIST, wanted: Wanted::Definitions }
}

fn report_of(catalogs: &[Catalog<'_>], reader: &Reader<'_>) -> Report {
    Report {
        diagnostics: catalogs.iter().flat_map(|catalog| &catalog.diagnostics).cloned().collect(),
        skipped: catalogs.iter().map(|catalog| catalog.skipped).sum(),
        files_parsed: reader.files_parsed(),
        ..Report::default()
    }
}

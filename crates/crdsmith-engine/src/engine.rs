//! The [`Engine`], and its methods that take packages.

use std::io;
use std::time::Instant;

use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_sources::lock::Pins;
use crdsmith_store::Store;

use crate::git_activity::GitActivity;
use crate::options::{InvalidOptions, Package, Settings};
use crate::output::mode::Mode;
use crate::pipeline::{Memory, Pipeline};
use crate::prepare::{self, Prepared};
use crate::report::{Listed, Listing, Progress, Report};
use crate::stages::catalog::Catalog;
use crate::stages::reader::Reader;

/// Runs packages. It remembers what it has seen, so a second call does only the work that a change needs.
pub struct Engine {
    pub(crate) settings: Settings,
    progress: Box<dyn Fn(Progress) + Send + Sync>,
    pub(crate) memory: Memory,
    /// Where fetched and parsed sources are kept.
    pub(crate) store: Store,
    /// In watch mode, the repositories as they were when the current run began.
    pub(crate) git: Option<GitActivity>,
    pool: Option<rayon::ThreadPool>,
}

impl Engine {
    /// An engine that has seen nothing yet.
    pub fn new(settings: Settings) -> Self {
        let store = Store::new(settings.cache_dir.as_deref());
        Self { settings, progress: Box::new(|_| {}), memory: Memory::new(), store, git: None, pool: None }
    }

    /// Sets a function to call, from any thread, as each file is read and each module is done.
    pub fn on_progress(&mut self, callback: impl Fn(Progress) + Send + Sync + 'static) {
        self.progress = Box::new(callback);
    }

    /// Brings every output up to date. Bad input is in the report, and leaves all output as it was unless
    /// [`Settings::keep_going`] is set.
    pub fn generate(&mut self, packages: &[Package]) -> Result<Report, InvalidOptions> {
        self.run(packages, Mode::Write, &mut Pins::new())
    }

    /// Writes nothing, and reports in [`Report::drift`] what [`Engine::generate`] would change.
    pub fn check(&mut self, packages: &[Package]) -> Result<Report, InvalidOptions> {
        self.run(packages, Mode::Check, &mut Pins::new())
    }

    /// The definitions that a package chooses from its sources. It need have no outputs.
    pub fn list(&mut self, package: &Package) -> Result<Listing, InvalidOptions> {
        let (definitions, report) = self.with_catalog(package, &mut Pins::new(), |catalog, _| {
            let listed = catalog.kinds().map(|(gvk, source)| Listed {
                group: gvk.group.to_string(),
                version: gvk.version.to_string(),
                kind: gvk.kind.to_string(),
                location: catalog.location(source),
            });
            listed.collect()
        })?;
        Ok(Listing { definitions, report: report.sorted() })
    }

    /// Empties the cache, and gives the count of bytes that it held. Other files in its folder stay.
    pub fn clean_cache(&self) -> io::Result<u64> {
        Store::new(self.settings.cache_dir.as_deref()).clear()
    }

    /// Runs all stages on `packages`.
    pub(crate) fn run(&mut self, packages: &[Package], mode: Mode, pins: &mut Pins) -> Result<Report, InvalidOptions> {
        let started = Instant::now();
        let prepared = prepare::prepare_all(packages)?;
        let report = self.in_pool(pins, |pipeline| pipeline.generate(&prepared, mode))?;
        Ok(Report { elapsed: started.elapsed(), ..report.sorted() })
    }

    /// Gives a package's catalog to `work`, for a command that generates nothing. The package need have no outputs.
    pub(crate) fn with_catalog<T: Send>(
        &mut self,
        package: &Package,
        pins: &mut Pins,
        work: impl FnOnce(&Catalog<'_>, &Reader<'_>) -> T + Send,
    ) -> Result<(T, Report), InvalidOptions> {
        let prepared = Prepared::new(package)?;
        pins.extend(package.pins.clone());
        self.in_pool(pins, |pipeline| pipeline.with_catalog(&prepared, work))
    }

    pub(crate) fn in_pool<T: Send>(
        &mut self,
        pins: &mut Pins,
        work: impl FnOnce(Pipeline<'_>) -> T + Send,
    ) -> Result<T, InvalidOptions> {
        let pool = match self.pool.take() {
            Some(pool) => pool,
            None => rayon::ThreadPoolBuilder::new()
                .num_threads(self.settings.jobs.map_or(0, usize::from))
                // Documents nest 128 deep, which takes a few megabytes in an unoptimised build.
                .stack_size(16 << 20)
                .build()
                .map_err(|error| {
                    let message = format!("cannot start threads: {error}");
                    InvalidOptions::new(Diagnostic::error(codes::INVALID_OPTION, message, "lower `--jobs`"))
                })?,
        };
        let Self { settings, progress, memory, store, git, .. } = self;
        let pipeline = Pipeline { settings, observer: &**progress, memory, store, pins, git: git.as_ref() };
        let result = self.pool.insert(pool).install(|| work(pipeline));
        self.store.sweep();
        Ok(result)
    }
}

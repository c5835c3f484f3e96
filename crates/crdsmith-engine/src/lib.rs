//! Generates typed Pulumi SDKs from Kubernetes CRDs, in parallel and incrementally.
//!
//! Give an [`Engine`] the [`Config`] of a `crdsmith.toml`:
//!
//! ```no_run
//! use crdsmith_engine::{Config, Engine, Settings};
//!
//! let report = Engine::new(Settings::default()).regen(&Config::find(".")?);
//! println!("{report}");
//! # Ok::<(), Box<crdsmith_engine::Diagnostic>>(())
//! ```
//!
//! Or describe each [`Package`] yourself:
//!
//! ```no_run
//! use crdsmith_engine::{Engine, Language, Nodejs, Output, Package, Settings};
//!
//! let mut package = Package::new(["crds"]);
//! package.outputs.push(Output::new("sdk/nodejs", Language::Nodejs(Nodejs::default())));
//!
//! let report = Engine::new(Settings::default()).generate(&[package])?;
//! for diagnostic in &report.diagnostics {
//!     eprintln!("{diagnostic}");
//! }
//! assert!(report.succeeded());
//! # Ok::<(), crdsmith_engine::InvalidOptions>(())
//! ```
//!
//! Output depends on the CRDs and options alone, and an incremental run leaves the same bytes as a clean one.
//! The engine prints nothing and knows no terminal.

mod cache;
mod config;
mod diagnostic;
mod diff;
mod folder;
mod go_module;
mod ingest;
mod keys;
mod language;
mod link;
mod opening;
mod options;
mod plan;
mod prepare;
mod regen;
#[doc(hidden)]
pub mod registry;
mod report;
mod run;
mod schedule;
mod schema_file;
mod stamp;
mod target;
mod watch;
mod work;

use std::io;
use std::time::Instant;

pub use config::Config;
pub use crdsmith_diagnostic::{Code, Diagnostic, Location, Severity};
pub use crdsmith_diff::{Change, Impact};
pub use crdsmith_dotnet::Dotnet;
pub use crdsmith_go::Go;
pub use crdsmith_java::{Java, JavaLayout};
pub use crdsmith_nodejs::Nodejs;
pub use crdsmith_python::Python;
pub use crdsmith_sources::SourceOptions;
use crdsmith_sources::lock::Pins;
use crdsmith_store::Store;
pub use go_module::go_import_path;
pub use language::Language;
pub use options::{InvalidOptions, Output, Package, Settings};
pub use report::{Drift, DriftKind, Listed, Listing, Pinned, Progress, Report, Stage};

use crate::ingest::Ingest;
use crate::plan::Plan;
use crate::prepare::Prepared;
use crate::run::{Memory, Mode};

/// Runs packages. It remembers what it has seen, so a second call does only the work that a change needs.
pub struct Engine {
    settings: Settings,
    progress: Box<dyn Fn(Progress) + Send + Sync>,
    memory: Memory,
    downloads: Store,
    pool: Option<rayon::ThreadPool>,
}

impl Engine {
    /// An engine that has seen nothing yet.
    pub fn new(settings: Settings) -> Self {
        let downloads = Store::new(settings.cache_dir.as_deref());
        Self { settings, progress: Box::new(|_| {}), memory: Memory::new(), downloads, pool: None }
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
        let prepared = Prepared::new(package)?;
        let list = |plan: &Plan<'_>, _: &Ingest<'_>, _: &mut Vec<_>| {
            let listed = plan.kinds().map(|(gvk, spot)| Listed {
                group: gvk.group.to_string(),
                version: gvk.version.to_string(),
                kind: gvk.kind.to_string(),
                location: plan.location(spot),
            });
            listed.collect()
        };
        let mut report = Report::default();
        let definitions = self.in_pool(&mut Pins::new(), |run| run.inspect(&prepared, &mut report, list))?;
        Ok(Listing { definitions, report: report.tidied() })
    }

    /// Empties the cache, and gives the count of bytes that it held. Other files in its folder stay.
    pub fn clean_cache(&self) -> io::Result<u64> {
        Store::new(self.settings.cache_dir.as_deref()).clear()
    }

    fn run(&mut self, packages: &[Package], mode: Mode, pins: &mut Pins) -> Result<Report, InvalidOptions> {
        let started = Instant::now();
        let prepared = prepare::prepare_all(packages)?;
        let report = self.in_pool(pins, |run| run.generate(&prepared, mode))?;
        Ok(Report { elapsed: started.elapsed(), ..report })
    }

    fn in_pool<T: Send>(
        &mut self,
        pins: &mut Pins,
        work: impl FnOnce(run::Run<'_>) -> T + Send,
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
                    InvalidOptions::new(Diagnostic::error(
                        crdsmith_diagnostic::codes::INVALID_OPTION,
                        message,
                        "lower `--jobs`",
                    ))
                })?,
        };
        let Self { settings, progress, memory, downloads, .. } = self;
        let run = run::Run { settings, progress: &**progress, memory, downloads, pins };
        Ok(self.pool.insert(pool).install(|| work(run)))
    }
}

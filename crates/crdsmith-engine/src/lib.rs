//! Generates typed Pulumi SDKs from Kubernetes CRDs, in parallel and incrementally.
//!
//! Describe each [`Package`], and give them to an [`Engine`]:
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
mod diagnostic;
mod folder;
mod ingest;
mod language;
mod options;
mod plan;
mod prepare;
mod report;
mod run;
mod schedule;
mod stamp;
mod target;
mod work;

pub use crdsmith_dotnet::Dotnet;
pub use crdsmith_go::Go;
pub use crdsmith_java::{Java, JavaLayout};
pub use crdsmith_nodejs::Nodejs;
pub use crdsmith_python::Python;
pub use diagnostic::{Diagnostic, Location, Severity};
pub use language::Language;
pub use options::{InvalidOptions, Output, Package, Settings};
pub use report::{Drift, DriftKind, Listed, Listing, Progress, Report, Stage};

use crate::prepare::Prepared;
use crate::run::{Memory, Mode};

/// Runs packages. It remembers what it has seen, so a second call does only the work that a change needs.
pub struct Engine {
    settings: Settings,
    progress: Box<dyn Fn(Progress) + Send + Sync>,
    memory: Memory,
    pool: Option<rayon::ThreadPool>,
}

impl Engine {
    /// An engine that has seen nothing yet.
    pub fn new(settings: Settings) -> Self {
        Self { settings, progress: Box::new(|_| {}), memory: Memory::new(), pool: None }
    }

    /// Sets a function to call, from any thread, as each file is read and each module is done.
    pub fn on_progress(&mut self, callback: impl Fn(Progress) + Send + Sync + 'static) {
        self.progress = Box::new(callback);
    }

    /// Brings every output up to date. Bad input is in the report, and leaves all output as it was unless
    /// [`Settings::keep_going`] is set.
    pub fn generate(&mut self, packages: &[Package]) -> Result<Report, InvalidOptions> {
        self.run(packages, Mode::Write)
    }

    /// Writes nothing, and reports in [`Report::drift`] what [`Engine::generate`] would change.
    pub fn check(&mut self, packages: &[Package]) -> Result<Report, InvalidOptions> {
        self.run(packages, Mode::Check)
    }

    /// The definitions that a package chooses from its sources. It need have no outputs.
    pub fn list(&mut self, package: &Package) -> Result<Listing, InvalidOptions> {
        let prepared = Prepared::new(package)?;
        self.in_pool(|run| run.list(&prepared))
    }

    fn run(&mut self, packages: &[Package], mode: Mode) -> Result<Report, InvalidOptions> {
        let prepared = prepare::prepare_all(packages)?;
        self.in_pool(|run| run.generate(&prepared, mode))
    }

    fn in_pool<T: Send>(&mut self, work: impl FnOnce(run::Run<'_>) -> T + Send) -> Result<T, InvalidOptions> {
        let pool = match self.pool.take() {
            Some(pool) => pool,
            None => rayon::ThreadPoolBuilder::new()
                .num_threads(self.settings.jobs.map_or(0, usize::from))
                // Documents nest 128 deep, which takes a few megabytes in an unoptimised build.
                .stack_size(16 << 20)
                .build()
                .map_err(|error| InvalidOptions(format!("cannot start threads ({error}): ask for fewer jobs")))?,
        };
        let run = run::Run { settings: &self.settings, progress: &*self.progress, memory: &mut self.memory };
        Ok(self.pool.insert(pool).install(|| work(run)))
    }
}

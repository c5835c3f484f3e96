//! Runs packages again on each change, in one engine.

mod survey;
mod watcher;

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use crdsmith_sources::lock::{self, Pins};
use crdsmith_store::Store;

use self::survey::Survey;
use self::watcher::Watcher;
use crate::run::Mode;
use crate::{Config, Engine, InvalidOptions, Package, Report, prepare};

impl Engine {
    /// Generates, and again after each change to a local source, until `stop` is set. Each run's report goes to
    /// `on_run`. A remote source is fetched once.
    pub fn watch(
        &mut self,
        packages: &[Package],
        stop: &AtomicBool,
        on_run: impl FnMut(&Report),
    ) -> Result<(), InvalidOptions> {
        prepare::prepare_all(packages)?;
        let is_pipe = |path: &PathBuf| path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir());
        let requests: Vec<_> = packages.iter().flat_map(Package::requests).collect();
        if requests.iter().any(|it| it.text == "-" || it.places().iter().any(|place| is_pipe(&place.path))) {
            return Err(InvalidOptions::new(crate::Diagnostic::error(
                crdsmith_diagnostic::codes::CANNOT_WATCH,
                "standard input or a pipe cannot be watched",
                "name a file or folder",
            )));
        }
        self.follow(Subject::Packages(packages, Pins::new()), stop, on_run)
    }

    /// As [`Engine::watch`], for [`Engine::regen`]. It also follows the config and its lock.
    pub fn watch_regen(
        &mut self,
        config: &Config,
        stop: &AtomicBool,
        on_run: impl FnMut(&Report),
    ) -> Result<(), InvalidOptions> {
        self.follow(Subject::Config(config.clone(), None), stop, on_run)
    }

    fn follow(
        &mut self,
        subject: Subject<'_>,
        stop: &AtomicBool,
        on_run: impl FnMut(&Report),
    ) -> Result<(), InvalidOptions> {
        // Without a cache, each save would fetch every remote source again.
        let scratch = if self.downloads.keeps() { None } else { tempfile::tempdir().ok() };
        let downloads = scratch.as_ref().map_or(self.downloads.clone(), |it| Store::new(Some(it.path())));
        let own = std::mem::replace(&mut self.downloads, downloads);
        let outcome = self.run_until(subject, stop, on_run);
        self.downloads = own;
        outcome
    }

    fn run_until(
        &mut self,
        mut subject: Subject<'_>,
        stop: &AtomicBool,
        mut on_run: impl FnMut(&Report),
    ) -> Result<(), InvalidOptions> {
        let cache = self.settings.cache_dir.clone();
        let mut watcher = Watcher::start(|| subject.survey(cache.as_ref()))?;
        let mut report = Some(subject.run(self)?);
        // Ctrl-C also ends a `git` or `helm` that is running, which is no failure to tell of.
        while !stop.load(Ordering::Relaxed) {
            report.take().inspect(|report| on_run(report));
            let Some(change) = watcher.wait(stop) else { break };
            let is_due = change.in_sources || subject.has_changed();
            if is_due && let Subject::Config(config, seen) = &mut subject {
                let before = State::of(config);
                match config.reloaded() {
                    Ok(new) => *config = new,
                    Err(error) => report = Some(Report::from(*error)),
                }
                *seen = Some(before);
            }
            if change.in_structure {
                watcher.renew(|| subject.survey(cache.as_ref()))?;
            }
            if is_due && report.is_none() {
                report = Some(subject.run(self)?);
            }
        }
        Ok(())
    }
}

enum Subject<'a> {
    Packages(&'a [Package], Pins),
    /// The last sound config, and what its files held for the last run.
    Config(Config, Option<State>),
}

impl Subject<'_> {
    fn run(&mut self, engine: &mut Engine) -> Result<Report, InvalidOptions> {
        match self {
            Self::Packages(packages, pins) => engine.run(packages, Mode::Write, pins),
            Self::Config(config, seen) => {
                let seen = seen.get_or_insert_with(|| State::of(config));
                let report = engine.regen(config);
                // The run may have added pins or dropped them, which is no news. One that others moved meanwhile is.
                let now = State::of(config).pins;
                if let (Some(before), Some(now)) = (&mut seen.pins, now) {
                    *before =
                        now.into_iter().map(|(name, pin)| before.remove_entry(&name).unwrap_or((name, pin))).collect();
                }
                Ok(report)
            }
        }
    }

    fn has_changed(&self) -> bool {
        matches!(self, Self::Config(config, seen) if seen.as_ref() != Some(&State::of(config)))
    }

    fn survey(&self, cache: Option<&PathBuf>) -> Survey {
        match self {
            Self::Packages(packages, _) => Survey::of(packages, packages.iter(), &[], cache),
            Self::Config(config, _) => {
                let files = [config.path().to_owned(), config.lock_path()];
                Survey::of(&config.chosen(|_| false), config.packages(), &files, cache)
            }
        }
    }
}

#[derive(PartialEq)]
struct State {
    config: Option<Vec<u8>>,
    pins: Option<Pins>,
}

impl State {
    fn of(config: &Config) -> Self {
        Self { config: fs::read(config.path()).ok(), pins: lock::read(&config.lock_path()).ok() }
    }
}

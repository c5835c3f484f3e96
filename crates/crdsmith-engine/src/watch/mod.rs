//! Runs packages again on each change, in one engine.

mod watched_paths;
mod watcher;

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_sources::lock::{self, Pins};

use crate::config::Config;
use crate::engine::Engine;
use crate::options::{InvalidOptions, Package};
use crate::output::mode::Mode;
use crate::pipeline::Watching;
use crate::prepare;
use crate::report::Report;
use crate::watch::watched_paths::WatchedPaths;
use crate::watch::watcher::Watcher;

/// How long after a quick run a full run follows, if no other change comes first.
const PAUSE_BEFORE_FULL_RUN: Duration = Duration::from_secs(1);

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
            return Err(InvalidOptions::new(Diagnostic::error(
                codes::CANNOT_WATCH,
                "standard input or a pipe cannot be watched",
                "name a file or folder",
            )));
        }
        self.follow(Watched::Packages(packages, Pins::new()), stop, on_run)
    }

    /// As [`Engine::watch`], for [`Engine::regen`]. It also follows the config and its lock.
    pub fn watch_regen(
        &mut self,
        config: &Config,
        stop: &AtomicBool,
        on_run: impl FnMut(&Report),
    ) -> Result<(), InvalidOptions> {
        self.follow(Watched::Config(config.clone(), None), stop, on_run)
    }

    fn follow(
        &mut self,
        watched: Watched<'_>,
        stop: &AtomicBool,
        on_run: impl FnMut(&Report),
    ) -> Result<(), InvalidOptions> {
        self.memory.watching = Some(Watching::default());
        // Without a cache, each save would fetch every remote source again.
        let outcome = self.with_temporary_cache(|engine| engine.run_until(watched, stop, on_run));
        self.memory.watching = None;
        outcome
    }

    fn run_until(
        &mut self,
        mut watched: Watched<'_>,
        stop: &AtomicBool,
        mut on_run: impl FnMut(&Report),
    ) -> Result<(), InvalidOptions> {
        let cache = self.settings.cache_dir.clone();
        let mut watcher = Watcher::start(|| watched.watched_paths(cache.as_ref()))?;
        let mut interruptions = 0;
        let mut report = self.run_beside_git(&mut watched, &watcher, &mut interruptions)?;
        // Present while a full run has yet to follow a quick run. This holds what the quick run reported.
        let mut unconfirmed: Option<Vec<Diagnostic>> = None;
        // Ctrl-C also ends a `git` or `helm` that is running, which is not a failure to report.
        while !stop.load(Ordering::Relaxed) {
            report.take().inspect(|report| on_run(report));
            let deadline = unconfirmed.is_some().then(|| Instant::now() + PAUSE_BEFORE_FULL_RUN);
            let Some(burst) = watcher.wait(stop, deadline) else { break };
            let (change, saved_files) = (burst.change, watcher.saved_files(burst));
            let is_due = change.in_sources || watched.has_changed();
            if is_due && let Watched::Config(config, last_read) = &mut watched {
                let before = ConfigFiles::of(config);
                match config.reloaded() {
                    Ok(new) => *config = new,
                    Err(error) => report = Some(Report::from(*error)),
                }
                *last_read = Some(before);
            }
            if change.in_watched_paths {
                watcher.renew(|| watched.watched_paths(cache.as_ref()))?;
            }
            match unconfirmed.take() {
                // The config is broken, and a full run will follow its repair.
                _ if report.is_some() => {}
                _ if is_due => {
                    self.memory.watching.get_or_insert_default().saved_files = saved_files;
                    report = self.run_beside_git(&mut watched, &watcher, &mut interruptions)?;
                    let was_quick = self.memory.watching.get_or_insert_default().end_run();
                    unconfirmed = report.as_ref().filter(|_| was_quick).map(|report| report.diagnostics.clone());
                }
                Some(reported) => report = self.confirm(&mut watched, &watcher, &reported)?,
                None => {}
            }
        }
        if let Some(reported) = unconfirmed {
            self.confirm(&mut watched, &watcher, &reported)?.inspect(|report| on_run(report));
        }
        Ok(())
    }

    /// The full run that follows a quick run. Usually it finds nothing to tell, and then it gives no report.
    fn confirm(
        &mut self,
        watched: &mut Watched<'_>,
        watcher: &Watcher,
        reported: &[Diagnostic],
    ) -> Result<Option<Report>, InvalidOptions> {
        let report = self.run_beside_git(watched, watcher, &mut 0)?;
        Ok(report.filter(|report| report.has_written() || report.diagnostics != reported))
    }

    /// Runs once. If git changes the working tree meanwhile, the run may have read parts of two commits, so it stops
    /// short of writing and another run becomes due. `interruptions` counts such runs in a row.
    fn run_beside_git(
        &mut self,
        watched: &mut Watched<'_>,
        watcher: &Watcher,
        interruptions: &mut usize,
    ) -> Result<Option<Report>, InvalidOptions> {
        // An editor that calls git all the time must not put off a long run for ever.
        const MOST_INTERRUPTIONS: usize = 5;
        self.git = (*interruptions < MOST_INTERRUPTIONS).then(|| watcher.git_activity());
        let outcome = watched.run(self);
        let git = self.git.take();
        let report = outcome?;
        if git.is_some_and(|git| git.has_interrupted()) {
            *interruptions += 1;
            watcher.assume_change();
            return Ok(report.has_written().then_some(report));
        }
        *interruptions = 0;
        Ok(Some(report))
    }
}

/// What is run again on each change.
enum Watched<'a> {
    Packages(&'a [Package], Pins),
    /// The last valid config, and what its files held for the last run.
    Config(Config, Option<ConfigFiles>),
}

impl Watched<'_> {
    fn run(&mut self, engine: &mut Engine) -> Result<Report, InvalidOptions> {
        match self {
            Self::Packages(packages, pins) => engine.run(packages, Mode::Write, pins),
            Self::Config(config, last_read) => {
                let last_read = last_read.get_or_insert_with(|| ConfigFiles::of(config));
                let report = engine.regen(config);
                // Pins that this run added or dropped must not start another run. A pin that another process moved
                // meanwhile must, so such a pin keeps its earlier value here.
                let now = ConfigFiles::of(config).pins;
                if let (Some(before), Some(now)) = (&mut last_read.pins, now) {
                    *before =
                        now.into_iter().map(|(name, pin)| before.remove_entry(&name).unwrap_or((name, pin))).collect();
                }
                Ok(report)
            }
        }
    }

    fn has_changed(&self) -> bool {
        matches!(self, Self::Config(config, last_read) if last_read.as_ref() != Some(&ConfigFiles::of(config)))
    }

    fn watched_paths(&self, cache: Option<&PathBuf>) -> WatchedPaths {
        match self {
            Self::Packages(packages, _) => WatchedPaths::of(packages, packages.iter(), &[], cache),
            Self::Config(config, _) => {
                let files = [config.path().to_owned(), config.lock_path()];
                WatchedPaths::of(&config.chosen(|_| false), config.packages(), &files, cache)
            }
        }
    }
}

/// The content of a config and of its lock. Each is `None` if it cannot be read.
#[derive(PartialEq)]
struct ConfigFiles {
    config: Option<Vec<u8>>,
    pins: Option<Pins>,
}

impl ConfigFiles {
    fn of(config: &Config) -> Self {
        Self { config: fs::read(config.path()).ok(), pins: lock::read(&config.lock_path()).ok() }
    }
}

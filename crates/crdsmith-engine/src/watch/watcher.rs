//! Turns the system's events into one change for each burst of them.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use crdsmith_diagnostic::{Diagnostic, codes};
use notify::event::{AccessKind, AccessMode, EventKindMask, Flag, ModifyKind, RenameMode};
use notify::{ErrorKind, Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::git_activity::GitActivity;
use crate::options::InvalidOptions;
use crate::watch::watched_paths::{Change, WatchedPaths};

/// How long without events ends a burst whose last event completed a save.
const QUIET_AFTER_SAVE: Duration = Duration::from_millis(10);
/// The same for any other burst: the file may be half written, or about to be put back.
const QUIET_AFTER_OTHER_EVENTS: Duration = Duration::from_millis(100);
/// A file that never stops changing must not put off a run for ever.
const LONGEST_BURST: Duration = Duration::from_secs(2);

/// What a burst of events has changed.
#[derive(Default)]
pub(super) struct Burst {
    pub change: Change,
    /// The path of each event that matters. A burst that lost events has `change.in_watched_paths`.
    paths: BTreeSet<PathBuf>,
}

pub(super) struct Watcher {
    paths: WatchedPaths,
    sender: Sender<notify::Result<Event>>,
    events: Receiver<notify::Result<Event>>,
    system: Option<RecommendedWatcher>,
}

impl Watcher {
    pub fn start(find_paths: impl Fn() -> WatchedPaths) -> Result<Self, InvalidOptions> {
        let (sender, events) = mpsc::channel();
        let mut watcher = Self { paths: WatchedPaths::default(), sender, events, system: None };
        watcher.renew(find_paths)?;
        Ok(watcher)
    }

    /// Watches from scratch, since a folder that was replaced has lost its watch. A folder made before its parent was
    /// watched gives no event, so this goes on until a second look finds no more.
    pub fn renew(&mut self, find_paths: impl Fn() -> WatchedPaths) -> Result<(), InvalidOptions> {
        const ATTEMPTS: usize = 10;
        self.paths = find_paths();
        for _ in 0..ATTEMPTS {
            let failed = |error| {
                InvalidOptions::new(Diagnostic::error(
                    codes::CANNOT_WATCH,
                    format!("cannot watch for changes: {error}"),
                    "close other watchers, or run without watching",
                ))
            };
            self.system = Some(self.subscribe().map_err(failed)?);
            let found_again = find_paths();
            if found_again == self.paths {
                break;
            }
            self.paths = found_again;
        }
        Ok(())
    }

    /// The files that were saved, if the burst can have changed nothing but the content of those inputs.
    pub fn saved_files(&self, Burst { change, paths }: Burst) -> Option<BTreeSet<PathBuf>> {
        let are_inputs = paths.iter().all(|path| self.paths.is_only_read_directly(path));
        (change.in_sources && !change.in_watched_paths && are_inputs).then_some(paths)
    }

    /// The repositories that hold the outputs, as they are now.
    pub fn git_activity(&self) -> GitActivity {
        GitActivity::around(self.paths.outputs())
    }

    /// Makes the next [`Watcher::wait`] report that anything may have changed.
    pub fn assume_change(&self) {
        let _ = self.sender.send(Ok(Event::new(EventKind::Other).set_flag(Flag::Rescan)));
    }

    /// Waits for a burst of events to end and for git to finish, and gives what the events changed together. If
    /// no burst has begun by the `deadline`, gives an empty burst. `None` once `stop` is set.
    pub fn wait(&self, stop: &AtomicBool, deadline: Option<Instant>) -> Option<Burst> {
        let mut combined = Burst::default();
        let mut burst: Option<Range<Instant>> = None;
        while !stop.load(Ordering::Relaxed) {
            let timeout = match &burst {
                Some(burst) => burst.end.saturating_duration_since(Instant::now()),
                None if deadline.is_some_and(|deadline| deadline <= Instant::now()) => Duration::ZERO,
                // Wakes up now and then to look at `stop`.
                None => QUIET_AFTER_OTHER_EVENTS,
            };
            if timeout.is_zero() {
                if !self.git_activity().is_busy() {
                    return Some(combined);
                }
                let now = Instant::now();
                burst = Some(now..now + QUIET_AFTER_OTHER_EVENTS);
                continue;
            }
            let Ok(event) = self.events.recv_timeout(timeout) else { continue };
            let (changes, quiet) = match event {
                Ok(event) if !event.need_rescan() => {
                    let quiet = if completes_save(event.kind) { QUIET_AFTER_SAVE } else { QUIET_AFTER_OTHER_EVENTS };
                    (event.paths.into_iter().map(|path| (self.paths.classify(&path), Some(path))).collect(), quiet)
                }
                // Events were lost.
                _ => (vec![(Change { in_sources: true, in_watched_paths: true }, None)], QUIET_AFTER_OTHER_EVENTS),
            };
            for (change, path) in changes.into_iter().filter(|(change, _)| *change != Change::default()) {
                combined.change.in_sources |= change.in_sources;
                combined.change.in_watched_paths |= change.in_watched_paths;
                combined.paths.extend(path);
                let now = Instant::now();
                let start = burst.map_or(now, |burst| burst.start);
                burst = Some(start..(now + quiet).min(start + LONGEST_BURST));
            }
        }
        None
    }

    fn subscribe(&self) -> notify::Result<RecommendedWatcher> {
        let config = notify::Config::default().with_event_kinds(EventKindMask::CORE | EventKindMask::ACCESS_CLOSE);
        let mut system = RecommendedWatcher::new(self.sender.clone(), config)?;
        for folder in self.paths.folders_to_watch() {
            // A folder that is gone or unreadable is for the run to report.
            if let Err(error) = system.watch(folder, RecursiveMode::NonRecursive)
                && matches!(error.kind, ErrorKind::MaxFilesWatch)
            {
                return Err(error);
            }
        }
        Ok(system)
    }
}

fn completes_save(kind: EventKind) -> bool {
    matches!(
        kind,
        EventKind::Access(AccessKind::Close(AccessMode::Write))
            | EventKind::Modify(ModifyKind::Name(RenameMode::To | RenameMode::Both))
    )
}

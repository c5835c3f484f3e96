//! Turns the system's events into one change for each burst of them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode, EventKindMask, ModifyKind, RenameMode};
use notify::{ErrorKind, Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::survey::{Change, Survey};
use crate::InvalidOptions;

/// The quiet that ends a burst whose last event completed a save.
const AFTER_SAVE: Duration = Duration::from_millis(10);
/// The quiet that ends any other: the file may be half written, or about to be put back.
const AFTER_OTHER: Duration = Duration::from_millis(100);
/// A file that never stops changing must not put off a run for ever.
const LONGEST_BURST: Duration = Duration::from_secs(2);

pub(super) struct Watcher {
    survey: Survey,
    sender: Sender<notify::Result<Event>>,
    events: Receiver<notify::Result<Event>>,
    system: Option<RecommendedWatcher>,
}

impl Watcher {
    pub fn start(survey: impl Fn() -> Survey) -> Result<Self, InvalidOptions> {
        let (sender, events) = mpsc::channel();
        let mut watcher = Self { survey: Survey::default(), sender, events, system: None };
        watcher.renew(survey)?;
        Ok(watcher)
    }

    /// Watches afresh, since a folder that was replaced has lost its watch. A folder made before its parent was
    /// watched gives no event, so this goes on until a second look finds no more.
    pub fn renew(&mut self, survey: impl Fn() -> Survey) -> Result<(), InvalidOptions> {
        const ATTEMPTS: usize = 10;
        self.survey = survey();
        for _ in 0..ATTEMPTS {
            let failed = |error| {
                InvalidOptions::new(crate::Diagnostic::error(
                    crdsmith_diagnostic::codes::CANNOT_WATCH,
                    format!("cannot watch for changes: {error}"),
                    "close other watchers, or run without watching",
                ))
            };
            self.system = Some(self.subscribe().map_err(failed)?);
            let again = survey();
            if again == self.survey {
                break;
            }
            self.survey = again;
        }
        Ok(())
    }

    /// Gives nothing once `stop` is set.
    pub fn wait(&self, stop: &AtomicBool) -> Option<Change> {
        let (mut all, mut burst) = (Change::default(), None::<(Instant, Instant)>);
        while !stop.load(Ordering::Relaxed) {
            let patience = burst.map_or(AFTER_OTHER, |(_, end)| end.saturating_duration_since(Instant::now()));
            if patience.is_zero() {
                return Some(all);
            }
            let Ok(event) = self.events.recv_timeout(patience) else { continue };
            let (changes, quiet) = match event {
                Ok(event) if !event.need_rescan() => {
                    let quiet = if completes_save(event.kind) { AFTER_SAVE } else { AFTER_OTHER };
                    (event.paths.iter().map(|path| self.survey.judge(path)).collect(), quiet)
                }
                // Events were lost.
                _ => (vec![Change { in_sources: true, in_structure: true }], AFTER_OTHER),
            };
            for change in changes.into_iter().filter(|change| *change != Change::default()) {
                all.in_sources |= change.in_sources;
                all.in_structure |= change.in_structure;
                let now = Instant::now();
                let start = burst.map_or(now, |(start, _)| start);
                burst = Some((start, (now + quiet).min(start + LONGEST_BURST)));
            }
        }
        None
    }

    fn subscribe(&self) -> notify::Result<RecommendedWatcher> {
        let config = notify::Config::default().with_event_kinds(EventKindMask::CORE | EventKindMask::ACCESS_CLOSE);
        let mut system = RecommendedWatcher::new(self.sender.clone(), config)?;
        for folder in self.survey.folders_to_watch() {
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

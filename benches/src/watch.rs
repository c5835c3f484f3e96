//! Measures how soon watch mode updates the SDK after a save, and whether memory grows with the edits.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{fmt, fs, thread};

use anyhow::{Context, Result, ensure};

use crate::Catalog;

const EDITS: usize = 1000;
const COLD_RUNS: usize = 5;
const SAMPLE_EVERY: usize = 100;

/// The results of one session in watch mode.
pub struct Watched {
    /// The median cold run.
    pub cold: Duration,
    /// From the start of each save to the end of the run that it caused, sorted.
    saves: Vec<Duration>,
    /// The process's median resident megabytes over each hundred edits. They include the benchmark's copy of the CRDs.
    pub resident: Vec<u64>,
}

impl Watched {
    /// Adds a field to one file after another, all over the catalog, with the real watcher running.
    pub fn measure(catalog: &Catalog) -> Result<Self> {
        let mut cold = Vec::new();
        for _ in 0..COLD_RUNS {
            catalog.clean()?;
            cold.push(catalog.run()?.elapsed);
        }
        cold.sort();
        let (stop, (sender, reports)) = (AtomicBool::new(false), mpsc::channel());
        let edit = || {
            let next = || reports.recv_timeout(Duration::from_secs(60)).context("the watcher has stopped");
            next()?;
            let (files, mut saves, mut resident) = (catalog.editable_files(), Vec::new(), Vec::new());
            for edit in 0..EDITS {
                let started = Instant::now();
                catalog.add_field_to(files[edit * files.len() / EDITS], &format!("added{edit}"))?;
                while next()? == 0 {}
                saves.push(started.elapsed());
                resident.push(resident_megabytes());
            }
            saves.sort();
            let resident = resident.chunks_mut(SAMPLE_EVERY).map(|chunk| *chunk.select_nth_unstable(chunk.len() / 2).1);
            anyhow::Ok(Self { cold: cold[COLD_RUNS / 2], saves, resident: resident.collect() })
        };
        ensure!(!catalog.editable_files().is_empty(), "no file has a `properties:` line");
        thread::scope(|scope| {
            scope.spawn(|| {
                let on_run = |report: &crdsmith_engine::Report| _ = sender.send(report.units_regenerated);
                catalog.engine().watch(&[catalog.package()], &stop, on_run)
            });
            let outcome = edit();
            stop.store(true, Ordering::Relaxed);
            outcome
        })
    }

    /// A percentile of the time from a save to the updated SDK. For example, `save(50)` is the median.
    pub fn save(&self, percent: usize) -> Duration {
        self.saves[(self.saves.len() - 1) * percent / 100]
    }
}

impl fmt::Display for Watched {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cold {:.2?}", self.cold)?;
        for percent in [50, 90, 100] {
            let (save, ratio) = (self.save(percent), self.cold.div_duration_f64(self.save(percent)));
            write!(f, "; {percent}% of saves within {save:.0?}, 1/{ratio:.0}")?;
        }
        write!(f, "; resident MB by {SAMPLE_EVERY} edits {:?}", self.resident)
    }
}

/// The memory that this process holds. Only Linux reports it; elsewhere the result is 0.
fn resident_megabytes() -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes = status.split_whitespace().skip_while(|&word| word != "VmRSS:").nth(1);
    kilobytes.and_then(|number| number.parse::<u64>().ok()).unwrap_or(0) * 1024 / 1_000_000
}

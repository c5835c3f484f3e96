//! Times saves under the real `--watch`, with the given folder of CRDs and with a multiple of that folder.

use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use crdsmith_benches::Catalog;
use serde_json::Value;

use super::Target::{AtLeast, AtMost};
use super::{ALL_LANGUAGES, MULTIPLE, Session, generator, ratio};
use crate::cost::Cost;

const SAVES: usize = 200;

/// The two watchers take turns, and get the same saves: each adds a field to another file, all over the catalog.
pub fn saves(session: &mut Session, catalog: &Catalog) -> Result<()> {
    let [cold] = Cost::medians(session.rounds, || Ok([session.cold(catalog, &ALL_LANGUAGES[..1], &[])?]))?;
    let larger = catalog.times(MULTIPLE)?;
    let mut watchers = [Watcher::start(session, catalog)?, Watcher::start(session, &larger)?];
    let mut times = [Vec::new(), Vec::new()];
    let files = catalog.editable_files();
    ensure!(!files.is_empty(), "no file has a `properties:` line");
    for save in 0..SAVES {
        for (watcher, times) in watchers.iter_mut().zip(&mut times) {
            let started = Instant::now();
            watcher.catalog.add_field_to(files[save * files.len() / SAVES], &format!("added{save}"))?;
            while watcher.next_summary()?["units_regenerated"] == 0 {}
            times.push(started.elapsed());
        }
    }
    times.iter_mut().for_each(|times| times.sort());
    let percentile = |side: usize, percent: usize| Cost {
        seconds: times[side][(SAVES - 1) * percent / 100].as_secs_f64(),
        megabytes: 0.0,
    };
    let what = format!("median save under `watch`, {MULTIPLE} times the catalog ÷ the catalog");
    ratio(&what, percentile(1, 50), percentile(0, 50), AtMost(1.5));
    ratio("cold run ÷ the 90th percentile of saves", cold, percentile(0, 90), AtLeast(50.0));
    Ok(())
}

/// A process that watches a catalog until this is dropped.
struct Watcher<'c> {
    catalog: &'c Catalog,
    process: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl<'c> Watcher<'c> {
    /// Returns after the first run.
    fn start(session: &Session, catalog: &'c Catalog) -> Result<Self> {
        let mut command = generator(&session.binary, &catalog.output(), &ALL_LANGUAGES[..1]);
        command.args(["--watch", "--message-format=json", "--cache-dir"]).arg(catalog.output().with_file_name("cache"));
        let mut process = command.arg(catalog.sources()).stdout(Stdio::piped()).spawn()?;
        let lines = BufReader::new(process.stdout.take().context("the watcher has no output")?).lines();
        let mut watcher = Self { catalog, process, lines };
        watcher.next_summary()?;
        Ok(watcher)
    }

    fn next_summary(&mut self) -> Result<Value> {
        loop {
            let line = self.lines.next().context("the watcher has stopped")??;
            // Decoding the diagnostics too would count as the watcher's time.
            if line.contains(r#""type":"summary""#) {
                let summary: Value = serde_json::from_str(&line)?;
                ensure!(summary["success"] == true, "a run failed: {summary}");
                return Ok(summary);
            }
        }
    }
}

impl Drop for Watcher<'_> {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

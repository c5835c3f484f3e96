//! The steps of a run, in order: read, plan, link, compare, write, remember.

use std::sync::Arc;

use crdsmith_db::Planner;
use crdsmith_sources::lock::Pins;
use crdsmith_sources::{Context, Resolved};
use crdsmith_store::Store;

use crate::cache::CacheFile;
use crate::folder::{LIST, Outcome};
use crate::ingest::{Ingest, Known};
use crate::link::link;
use crate::opening::{self, Opened, Remembered};
use crate::plan::Plan;
use crate::prepare::Prepared;
use crate::schedule::{Observer, in_turn};
use crate::schema_file::SchemaFile;
use crate::target::Target;
use crate::work::{Job, Pass};
use crate::{Diagnostic, Report, Settings, Severity, Stage};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    Write,
    Check,
}

/// What an engine keeps from one run to the next.
pub(crate) struct Memory {
    known: Known,
    planner: Planner,
    outputs: Remembered,
}

impl Memory {
    pub fn new() -> Self {
        let known = Known::default();
        Self { planner: Planner::new(Arc::clone(&known.summaries)), known, outputs: Remembered::new() }
    }
}

pub(crate) struct Run<'e> {
    pub settings: &'e Settings,
    pub progress: Observer<'e>,
    pub memory: &'e mut Memory,
    /// Where fetched sources are kept.
    pub downloads: &'e Store,
    /// What remote sources are held to. Those that had no pin have one afterwards.
    pub pins: &'e mut Pins,
}

impl Run<'_> {
    /// Reads a package's sources for a purpose other than generating.
    pub fn inspect<T>(
        self,
        prepared: &Prepared<'_>,
        report: &mut Report,
        work: impl FnOnce(&Plan<'_>, &Ingest<'_>, &mut Vec<Diagnostic>) -> T,
    ) -> T {
        let resolved =
            resolve(std::slice::from_ref(prepared), self.settings, self.downloads, self.pins).pop().unwrap_or_default();
        let ingest = Ingest::new(&self.memory.known, self.progress);
        let plan = read(0, prepared, resolved, self.settings, &ingest, &mut self.memory.planner, report);
        let outcome = work(&plan, &ingest, &mut report.diagnostics);
        report.files_parsed += ingest.files_parsed();
        outcome
    }

    pub fn generate(self, packages: &[Prepared<'_>], mode: Mode) -> Report {
        let Self { settings, progress, memory: Memory { known, planner, outputs }, downloads, pins } = self;
        let store = Store::new(settings.cache_dir.as_deref());
        let recall = || {
            for output in packages.iter().flat_map(|package| &package.outputs) {
                outputs.entry(output.real_path.clone()).or_insert_with(|| {
                    let (file, sources, units) = CacheFile::open(store.clone(), &output.real_path);
                    known.learn(sources);
                    (file, units)
                });
            }
        };
        let (resolved, ()) = rayon::join(|| resolve(packages, settings, downloads, pins), recall);

        let mut report = Report::default();
        let ingest = Ingest::new(known, progress);
        let read_all = || {
            let one =
                |(slot, (package, resolved))| read(slot, package, resolved, settings, &ingest, planner, &mut report);
            packages.iter().zip(resolved).enumerate().map(one).collect::<Vec<_>>()
        };
        let mut open = || opening::open_all(packages, mode, settings.force, outputs);
        // Opening a folder makes it, so a new one waits until the input is known to be sound.
        let (plans, opened) = rayon::join(read_all, || opening::all_exist(packages).then(&mut open));
        known.forget_unused();
        let opened = if report.has_errors() { Vec::new() } else { opened.unwrap_or_else(open) };
        let mut targets = targets(&plans, opened, planner, outputs, &mut report);
        report.diagnostics.extend(link(&mut targets, &ingest));
        let mut schemas = Vec::new();
        for plan in &plans {
            schemas.extend(SchemaFile::stale(plan, planner, &ingest, &store, mode, settings.force, &mut report));
        }
        let has_read = ingest.has_read();
        let jobs = jobs(&targets, ingest, &mut report);

        if !report.has_errors() {
            let jobs = compare(jobs, &mut targets, mode, progress);
            if mode == Mode::Check {
                report.drift =
                    targets.iter().flat_map(Target::drift).chain(schemas.iter().map(SchemaFile::drift)).collect();
            } else if !targets.iter().any(Target::has_failed) {
                write(jobs, &mut targets, progress, &mut report);
                schemas.iter().for_each(|schema| schema.write(&mut report));
            }
        }

        for target in targets {
            report.diagnostics.extend(target.diagnostics());
            let (plan, has_news) = (target.plan, has_read || !target.is_as_recorded || report.units_regenerated > 0);
            if let Some((file, units)) = outputs.get_mut(&target.output.real_path) {
                *units = target.into_records();
                if mode == Mode::Write && store.keeps() && has_news {
                    file.save(&known.extract(&plan.files), units);
                }
            }
        }
        downloads.sweep();
        report.tidied()
    }
}

fn resolve(packages: &[Prepared<'_>], settings: &Settings, downloads: &Store, pins: &mut Pins) -> Vec<Resolved> {
    let Settings { offline, timeout, .. } = *settings;
    let context = Context { store: downloads.clone(), offline, timeout, list_of_generated: LIST };
    let requests: Vec<_> = packages.iter().map(|prepared| prepared.package.requests()).collect();
    crdsmith_sources::resolve(&requests, pins, &context)
}

/// Reads a package's sources and indexes them.
fn read<'a>(
    slot: usize,
    prepared: &'a Prepared<'a>,
    Resolved { inputs, failures }: Resolved,
    settings: &Settings,
    ingest: &Ingest<'_>,
    planner: &mut Planner,
    report: &mut Report,
) -> Plan<'a> {
    let mut diagnostics = failures;
    let files = ingest.identify(inputs, &mut diagnostics);
    let id = planner.update(slot, files.iter().map(|file| file.hash), &prepared.selection);
    let mut plan = Plan { prepared, slot, id, index: planner.index(id), files, partial: false };
    diagnostics.extend(plan.diagnostics());

    let faults = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    if plan.index.modules.is_empty() && faults == 0 {
        diagnostics.push(plan.nothing_found());
    } else if settings.keep_going && !plan.index.modules.is_empty() {
        diagnostics.iter_mut().for_each(|diagnostic| diagnostic.severity = Severity::Warning);
        report.skipped += faults;
        plan.partial = faults > 0;
    }
    report.diagnostics.append(&mut diagnostics);
    plan
}

fn targets<'a>(
    plans: &'a [Plan<'a>],
    opened: Vec<Outcome<Opened<'a>>>,
    planner: &Planner,
    remembered: &mut Remembered,
    report: &mut Report,
) -> Vec<Target<'a>> {
    let targets = opened.into_iter().filter_map(|opened| {
        let opened = opened.map_err(|error| report.diagnostics.push(*error)).ok()?;
        let records = remembered.get_mut(&opened.output.real_path).map(|(_, units)| std::mem::take(units));
        Some(Target::new(&plans[opened.slot], opened, planner, records.unwrap_or_default()))
    });
    let targets: Vec<_> = targets.collect();
    for (at, outer) in targets.iter().enumerate() {
        report.diagnostics.extend(targets[at + 1..].iter().filter_map(|inner| outer.clash_with(inner.output)));
    }
    targets
}

/// A job for each module that has a stale unit, largest first. From here on, jobs alone hold the definitions.
fn jobs<'a>(targets: &[Target<'a>], ingest: Ingest<'_>, report: &mut Report) -> Vec<Job<'a>> {
    let units = || targets.iter().flat_map(|target| &target.units);
    (report.units_total, report.units_regenerated) = (units().count(), units().filter(|it| !it.is_current).count());
    let (jobs, diagnostics) = Job::of_units(targets, &ingest, |unit| !unit.is_current);
    report.diagnostics.extend(diagnostics);
    report.files_parsed = ingest.files_parsed();
    jobs
}

/// Compares stale units with their folders, and gives back the jobs that have something to write. A folder that is
/// empty holds nothing to compare with, so a cold run emits once.
fn compare<'a>(mut jobs: Vec<Job<'a>>, targets: &mut [Target<'a>], mode: Mode, progress: Observer<'_>) -> Vec<Job<'a>> {
    let mut comparisons = jobs.clone();
    keep_units(&mut comparisons, |target, _| mode == Mode::Check || !targets[target].folder.was_empty);
    execute(comparisons, targets, Pass::Compare, progress);
    targets.iter_mut().for_each(Target::survey);
    keep_units(&mut jobs, |target, unit| targets[target].needs_writing(unit));
    jobs
}

fn write<'a>(jobs: Vec<Job<'a>>, targets: &mut [Target<'a>], progress: Observer<'_>, report: &mut Report) {
    for target in targets.iter_mut() {
        if let Err(error) = target.begin_writing() {
            return report.diagnostics.push(*error);
        }
        report.files_removed += target.leftovers.len();
    }
    report.files_written = execute(jobs, targets, Pass::Write, progress);
    for target in targets {
        match target.finish_writing() {
            Ok(written) => report.files_written += written,
            Err(error) => report.diagnostics.push(*error),
        }
    }
}

/// Gives the count of files written.
fn execute(jobs: Vec<Job<'_>>, targets: &mut [Target<'_>], pass: Pass, progress: Observer<'_>) -> usize {
    let stage = if pass == Pass::Write { Stage::Writing } else { Stage::Comparing };
    let mut written = 0;
    let done = in_turn(jobs, stage, progress, |job| job.run(targets, pass));
    for ((target, unit), emitted) in done.into_iter().flatten() {
        written += emitted.written;
        let unit = &mut targets[target].units[unit];
        unit.is_current = emitted.error.is_none() && emitted.differing.is_empty();
        unit.emitted = emitted;
    }
    written
}

fn keep_units(jobs: &mut Vec<Job<'_>>, keep: impl Fn(usize, usize) -> bool) {
    jobs.retain_mut(|job| {
        job.units.retain(|&(target, unit)| keep(target, unit));
        !job.units.is_empty()
    });
}

//! The commands that run the engine.

use std::mem::ManuallyDrop;
use std::process::{self, ExitCode};
use std::sync::atomic::{AtomicBool, Ordering};

use crdsmith_engine::{Config, Engine, InvalidOptions, Report, Settings};

use crate::arguments::{Common, ConfigFlag, ConfigRun, DiffArgs, Generate, RunMode};
use crate::flags::Inputs;
use crate::progress::Bar;
use crate::render::Renderer;
use crate::upgrade::operands;
use crate::{Failure, Outcome};

pub fn generate(Generate { package, mode, keep_going, common }: Generate) -> Outcome {
    let settings = settings(&common, package.is_forced(), keep_going);
    let packages = [package.package()?];
    if mode.watch {
        return watch(&common, |stop, on_run| Engine::new(settings).watch(&packages, stop, on_run));
    }
    let run = if mode.check { Engine::check } else { Engine::generate };
    let report = with_engine(&common, settings, |engine| run(engine, &packages))?;
    Ok(print_report(&common, &report, mode.check))
}

pub fn regen(config_run: &ConfigRun, mode: &RunMode) -> Outcome {
    with_config(config_run, |config, settings| {
        let common = &config_run.common;
        if mode.watch {
            return watch(common, |stop, on_run| Engine::new(settings).watch_regen(config, stop, on_run));
        }
        let run = if mode.check { Engine::check_regen } else { Engine::regen };
        Ok(print_report(common, &with_engine(common, settings, |engine| run(engine, config)), mode.check))
    })
}

pub fn list(inputs: &Inputs, config: &ConfigFlag, keep_going: bool, common: &Common) -> Outcome {
    let package = inputs.package()?;
    let listing =
        with_engine(common, settings(common, false, keep_going), |engine| operands::list(engine, config, package))?;
    Renderer::new(common).listing(&listing);
    Ok(exit_code(&listing.report))
}

pub fn diff(DiffArgs { old, new, config, reading, comparison, common }: DiffArgs) -> Outcome {
    if old == "-" && new == "-" {
        return Err(Failure::invalid_arguments("only one side can be standard input", "save the other side to a file"));
    }
    let (old, new) = (reading.package(&[old])?, reading.package(&[new])?);
    let report = with_engine(&common, common.settings(), |engine| match operands::sides(engine, &config, old, new) {
        Ok((old, new)) => engine.diff(&comparison.applied_to(old), &comparison.applied_to(new)),
        Err(diagnostic) => Ok(Report::from(*diagnostic)),
    })?;
    Renderer::new(&common).failing_on(comparison.fail_on).comparison(&report);
    let fails = report.changes.iter().any(|change| comparison.fail_on.covers(change.impact));
    Ok(if fails { ExitCode::FAILURE } else { exit_code(&report) })
}

pub fn with_config(config_run: &ConfigRun, work: impl FnOnce(&Config, Settings) -> Outcome) -> Outcome {
    let ConfigRun { packages, config, force, keep_going, common } = config_run;
    match config.load() {
        Ok(config) => work(&config.only(packages)?, settings(common, *force, *keep_going)),
        Err(diagnostic) => Ok(print_report(common, &Report::from(*diagnostic), false)),
    }
}

/// Prints the report of each run. The first Ctrl-C lets the current run finish, and a second Ctrl-C exits at once.
fn watch(
    common: &Common,
    follow: impl FnOnce(&AtomicBool, &mut dyn FnMut(&Report)) -> Result<(), InvalidOptions>,
) -> Outcome {
    static STOP: AtomicBool = AtomicBool::new(false);
    // Without the handler Ctrl-C kills the process, and the next run completes the interrupted one.
    let _ = ctrlc::set_handler(|| {
        if STOP.swap(true, Ordering::Relaxed) {
            process::exit(130);
        }
    });
    let (renderer, mut greeting) = (Renderer::new(common), Some("Watching for changes. Ctrl-C ends it."));
    follow(&STOP, &mut |report| {
        renderer.report(report, false);
        greeting.take().inspect(|greeting| renderer.note(greeting));
        if crate::stdout::failure().is_some() {
            STOP.store(true, Ordering::Relaxed);
        }
    })?;
    Ok(ExitCode::SUCCESS)
}

fn settings(common: &Common, force: bool, keep_going: bool) -> Settings {
    let mut settings = common.settings();
    (settings.force, settings.keep_going) = (force, keep_going);
    settings
}

/// Shows progress for as long as `work` takes.
pub fn with_engine<T>(common: &Common, settings: Settings, work: impl FnOnce(&mut Engine) -> T) -> T {
    // The process is about to end, which frees the engine's memory sooner than dropping it would.
    let mut engine = ManuallyDrop::new(Engine::new(settings));
    let _bar = common.shows_progress().then(|| Bar::attach(&mut engine));
    work(&mut engine)
}

fn print_report(common: &Common, report: &Report, checked: bool) -> ExitCode {
    Renderer::new(common).report(report, checked);
    exit_code(report)
}

pub fn exit_code(report: &Report) -> ExitCode {
    if report.succeeded() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

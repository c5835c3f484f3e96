//! The commands that run the engine.

use std::mem::ManuallyDrop;
use std::process::{self, ExitCode};
use std::sync::atomic::{AtomicBool, Ordering};

use crdsmith_engine::{Config, Engine, Impact, InvalidOptions, Report, Settings};

use crate::arguments::{Common, Configured, Generate, Manner, Sides};
use crate::package::Inputs;
use crate::progress::Bar;
use crate::render::Renderer;
use crate::{Failure, Outcome};

pub fn generate(Generate { package, manner, keep_going, common }: Generate) -> Outcome {
    let packages = [package.package()];
    if packages[0].outputs.is_empty() && packages[0].schema_path.is_none() {
        let message =
            "no language is asked for: pass a flag such as `--nodejs`, or start with a command such as `regen`";
        return Err(Failure::Usage(message.into()));
    }
    let settings = settings(&common, package.force, keep_going);
    if manner.watch {
        return watch(&common, |stop, on_run| Engine::new(settings).watch(&packages, stop, on_run));
    }
    let run = if manner.check { Engine::check } else { Engine::generate };
    let report = with_engine(&common, settings, |engine| run(engine, &packages))?;
    Ok(conclude(&common, &report, manner.check))
}

pub fn regen(configured: &Configured, manner: &Manner) -> Outcome {
    with_config(configured, |config, settings| {
        let common = &configured.common;
        if manner.watch {
            return watch(common, |stop, on_run| Engine::new(settings).watch_regen(config, stop, on_run));
        }
        let run = if manner.check { Engine::check_regen } else { Engine::regen };
        Ok(conclude(common, &with_engine(common, settings, |engine| run(engine, config)), manner.check))
    })
}

pub fn update(configured: &Configured) -> Outcome {
    with_config(configured, |config, settings| {
        let common = &configured.common;
        let report = with_engine(common, settings, |engine| engine.update(config));
        if report.succeeded() && report.pinned.is_empty() {
            Renderer::new(common).note("No pin has moved");
        }
        Ok(conclude(common, &report, false))
    })
}

pub fn list(inputs: &Inputs, common: &Common) -> Outcome {
    let listing = with_engine(common, common.settings(), |engine| engine.list(&inputs.package()))?;
    Renderer::new(common).listing(&listing);
    Ok(exit_code(&listing.report))
}

pub fn diff(Sides { old, new, reading, common }: Sides) -> Outcome {
    if old == "-" && new == "-" {
        return Err(Failure::Usage("only one side can be standard input".into()));
    }
    let [old, new] = [old, new].map(|source| reading.package(&[source]));
    let report = with_engine(&common, common.settings(), |engine| engine.diff(&old, &new))?;
    Renderer::new(&common).comparison(&report);
    let breaks = report.changes.iter().any(|change| change.impact == Impact::Breaking);
    Ok(if breaks { ExitCode::FAILURE } else { exit_code(&report) })
}

fn with_config(configured: &Configured, work: impl FnOnce(&Config, Settings) -> Outcome) -> Outcome {
    let Configured { packages, config, force, keep_going, common } = configured;
    match config.load() {
        Ok(config) => work(&config.only(packages)?, settings(common, *force, *keep_going)),
        Err(diagnostic) => Ok(conclude(common, &Report::from(*diagnostic), false)),
    }
}

/// The first Ctrl-C lets a run finish, and a second does not wait.
fn watch(
    common: &Common,
    follow: impl FnOnce(&AtomicBool, &mut dyn FnMut(&Report)) -> Result<(), InvalidOptions>,
) -> Outcome {
    static STOP: AtomicBool = AtomicBool::new(false);
    // Without the handler Ctrl-C kills the process, and the next run completes what it began.
    let _ = ctrlc::set_handler(|| {
        if STOP.swap(true, Ordering::Relaxed) {
            process::exit(130);
        }
    });
    let (renderer, mut greeting) = (Renderer::new(common), Some("Watching for changes. Ctrl-C ends it."));
    follow(&STOP, &mut |report| {
        renderer.report(report, false);
        greeting.take().inspect(|greeting| renderer.note(greeting));
    })?;
    Ok(ExitCode::SUCCESS)
}

fn settings(common: &Common, force: bool, keep_going: bool) -> Settings {
    let mut settings = common.settings();
    (settings.force, settings.keep_going) = (force, keep_going);
    settings
}

/// Shows progress for as long as `work` takes.
fn with_engine<T>(common: &Common, settings: Settings, work: impl FnOnce(&mut Engine) -> T) -> T {
    // The process is about to end, which frees the engine's memory sooner than dropping it would.
    let mut engine = ManuallyDrop::new(Engine::new(settings));
    let _bar = common.shows_progress().then(|| Bar::attach(&mut engine));
    work(&mut engine)
}

fn conclude(common: &Common, report: &Report, checked: bool) -> ExitCode {
    Renderer::new(common).report(report, checked);
    exit_code(report)
}

fn exit_code(report: &Report) -> ExitCode {
    if report.succeeded() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

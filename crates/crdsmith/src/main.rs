//! The command line: arguments, progress and the rendering of results. It never knows how anything is generated.

mod arguments;
mod languages;
mod progress;
mod render;

use std::process::ExitCode;
use std::time::Instant;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};
use crdsmith_engine::{Engine, InvalidOptions, Report, Settings};

use crate::arguments::{Cli, Command, Common, Generate};
use crate::progress::Bar;
use crate::render::Renderer;

/// Parsing makes millions of small allocations, on every core at once.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command {
        None => generate(&cli.generate),
        Some(Command::List { inputs, common }) => {
            let listing = with_engine(&common, common.settings(), |engine| engine.list(&inputs.package()));
            listing.map(|listing| {
                Renderer::new(&common).listing(&listing);
                exit_code(&listing.report)
            })
        }
        Some(Command::Version) => {
            render::print(concat!("crdsmith ", env!("CARGO_PKG_VERSION"), "\n").as_bytes());
            Ok(ExitCode::SUCCESS)
        }
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "crdsmith", &mut script);
            render::print(&script);
            Ok(ExitCode::SUCCESS)
        }
    };
    outcome.unwrap_or_else(|error| Cli::command().error(ErrorKind::ValueValidation, error).exit())
}

fn generate(arguments: &Generate) -> Result<ExitCode, InvalidOptions> {
    let started = Instant::now();
    let packages = [arguments.package()];
    if packages[0].outputs.is_empty() {
        let message = "no language is asked for: pass a flag such as `--nodejs` or `--nodejsPath DIR`";
        Cli::command().error(ErrorKind::MissingRequiredArgument, message).exit();
    }
    let run = if arguments.check { Engine::check } else { Engine::generate };
    let report = with_engine(&arguments.common, arguments.settings(), |engine| run(engine, &packages))?;
    Renderer::new(&arguments.common).report(&report, arguments.check, started.elapsed());
    Ok(exit_code(&report))
}

/// Shows progress for as long as `work` takes.
fn with_engine<T>(common: &Common, settings: Settings, work: impl FnOnce(&mut Engine) -> T) -> T {
    let mut engine = Engine::new(settings);
    let _bar = common.shows_progress().then(|| Bar::attach(&mut engine));
    work(&mut engine)
}

fn exit_code(report: &Report) -> ExitCode {
    if report.succeeded() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

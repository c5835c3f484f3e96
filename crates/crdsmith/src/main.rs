//! The command line: arguments, progress and the rendering of results. It never knows how anything is generated.

mod arguments;
mod languages;
mod package;
mod progress;
mod render;
mod run;
mod scaffold;

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{ArgMatches, CommandFactory, FromArgMatches};
use crdsmith_engine::{Config, Diagnostic, Engine, InvalidOptions};

use crate::arguments::{CacheCommand, Cli, Command, Common, Manner};
use crate::render::Renderer;

/// Parsing makes millions of small allocations, on every core at once.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Why a command ended early.
enum Failure {
    Usage(String),
    Input(Box<Diagnostic>),
    Other(String),
}

impl From<InvalidOptions> for Failure {
    fn from(error: InvalidOptions) -> Self {
        Self::Usage(error.to_string())
    }
}

impl From<Box<Diagnostic>> for Failure {
    fn from(diagnostic: Box<Diagnostic>) -> Self {
        Self::Input(diagnostic)
    }
}

type Outcome<T = ExitCode> = Result<T, Failure>;

fn main() -> ExitCode {
    let matches = Cli::command().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    execute(cli, &matches).unwrap_or_else(|failure| {
        match failure {
            Failure::Usage(message) => Cli::command().error(ErrorKind::ValueValidation, message).exit(),
            Failure::Input(diagnostic) => render::diagnostic(&diagnostic),
            Failure::Other(message) => render::error(&message),
        }
        ExitCode::FAILURE
    })
}

fn execute(cli: Cli, matches: &ArgMatches) -> Outcome {
    let print = |bytes: &[u8]| {
        render::print(bytes);
        Ok(ExitCode::SUCCESS)
    };
    let Some(command) = cli.command else { return run::generate(cli.generate) };
    match command {
        Command::Regen { configured, manner } => run::regen(&configured, &manner),
        Command::Watch(configured) => run::regen(&configured, &Manner { watch: true, check: false }),
        Command::Update(configured) => run::update(&configured),
        Command::List { inputs, common } => run::list(&inputs, &common),
        Command::Diff(sides) => run::diff(sides),
        Command::Init { command } => print(scaffold::init(&command)?.as_bytes()),
        Command::Add { name, config, package } => {
            let given = matches.subcommand().map_or(matches, |(_, given)| given);
            print(scaffold::add(&config.load()?, &name, &package, given)?.as_bytes())
        }
        Command::Cache(CacheCommand::Clean { common }) => clean_cache(&common),
        Command::ConfigSchema => print(Config::SCHEMA.as_bytes()),
        Command::Version => print(concat!("crdsmith ", env!("CARGO_PKG_VERSION"), "\n").as_bytes()),
        Command::Man { dir } => {
            let written = std::fs::create_dir_all(&dir).and_then(|()| clap_mangen::generate_to(Cli::command(), &dir));
            written
                .map(|()| ExitCode::SUCCESS)
                .map_err(|error| Failure::Other(format!("{dir:?} cannot be written: {error}")))
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "crdsmith", &mut script);
            print(&script)
        }
    }
}

fn clean_cache(common: &Common) -> Outcome {
    let bytes = Engine::new(common.settings()).clean_cache();
    let bytes = bytes.map_err(|error| Failure::Other(format!("the cache cannot be emptied: {error}")))?;
    Renderer::new(common).note(format_args!("Removed {:.1} MB from the cache", bytes as f64 / 1e6));
    Ok(ExitCode::SUCCESS)
}

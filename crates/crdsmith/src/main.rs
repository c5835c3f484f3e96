//! The command line: arguments, progress and the rendering of results. It never knows how anything is generated.

mod arguments;
mod command_line;
mod convert;
mod export;
mod flags;
mod link;
mod progress;
mod render;
mod run;
mod scaffold;
mod stdout;
mod upgrade;
mod validate;

use std::process::ExitCode;

use clap::CommandFactory;
use crdsmith_diagnostic::codes;
use crdsmith_engine::{Config, Diagnostic, Engine, InvalidOptions};

use crate::arguments::{CacheCommand, Cli, Command, Common, RunMode};
use crate::render::Renderer;

/// The system allocator is slow here: parsing makes millions of small allocations, on every core at once.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Why a command ended early.
enum Failure {
    /// The command line is at fault. The exit status is 2.
    Usage(Box<Diagnostic>),
    /// A file or the environment is at fault. The exit status is 1.
    Input(Box<Diagnostic>),
}

impl Failure {
    fn invalid_arguments(message: &str, help: &str) -> Self {
        Self::Usage(Box::new(Diagnostic::error(codes::INVALID_ARGUMENTS, message, help)))
    }
}

impl From<InvalidOptions> for Failure {
    fn from(error: InvalidOptions) -> Self {
        Self::Usage(Box::new(error.diagnostic().clone()))
    }
}

impl From<Box<Diagnostic>> for Failure {
    fn from(diagnostic: Box<Diagnostic>) -> Self {
        Self::Input(diagnostic)
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Input(Box::new(diagnostic))
    }
}

type Outcome<T = ExitCode> = Result<T, Failure>;

fn main() -> ExitCode {
    let (diagnostic, status) = match execute(command_line::parse()) {
        Ok(status) => match stdout::failure() {
            Some(diagnostic) => (Box::new(diagnostic), ExitCode::FAILURE),
            None => return status,
        },
        Err(Failure::Usage(diagnostic)) => (diagnostic, ExitCode::from(2)),
        Err(Failure::Input(diagnostic)) => (diagnostic, ExitCode::FAILURE),
    };
    render::diagnostic(&diagnostic);
    status
}

fn execute(cli: Cli) -> Outcome {
    let print = |bytes: &[u8]| {
        render::print(bytes);
        Ok(ExitCode::SUCCESS)
    };
    let Some(command) = cli.command else { return run::generate(cli.generate) };
    match command {
        Command::Regen { config_run, mode } => run::regen(&config_run, &mode),
        Command::Watch(config_run) => run::regen(&config_run, &RunMode { watch: true, check: false }),
        Command::Update(arguments) => upgrade::update::run(arguments),
        Command::Outdated(arguments) => upgrade::outdated::run(arguments),
        Command::List { inputs, config, keep_going, common } => run::list(&inputs, &config, keep_going, &common),
        Command::Diff(arguments) => run::diff(arguments),
        Command::Export(arguments) => export::run(&arguments),
        Command::Init { command } => {
            render::print(scaffold::init(&command)?.as_bytes());
            // The config for a crd2pulumi command has to give the names that the command gave.
            if command.is_empty() {
                upgrade::twins::write_rules(Config::NAME.as_ref(), &[], &Common::default())?;
            }
            Ok(ExitCode::SUCCESS)
        }
        Command::Convert(arguments) => convert::run(&arguments),
        Command::Link(arguments) => link::run(&arguments),
        Command::Add { name, config, package, common } => scaffold::add(&config.load()?, &name, &package, &common),
        Command::Remove { name, config } => print(scaffold::remove(&config.load()?, &name)?.as_bytes()),
        Command::Validate(arguments) => validate::run(&arguments),
        Command::Cache(CacheCommand::Clean { common }) => clean_cache(&common),
        Command::ConfigSchema => print(Config::SCHEMA.as_bytes()),
        Command::Version => print(concat!("crdsmith ", env!("CARGO_PKG_VERSION"), "\n").as_bytes()),
        Command::Man { dir } => {
            let written = std::fs::create_dir_all(&dir).and_then(|()| clap_mangen::generate_to(Cli::command(), &dir));
            written.map_err(|error| Diagnostic::io(&dir, &error))?;
            Ok(ExitCode::SUCCESS)
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "crdsmith", &mut script);
            print(&script)
        }
    }
}

fn clean_cache(common: &Common) -> Outcome {
    let settings = common.settings();
    let folder = settings.cache_dir.clone().unwrap_or_default();
    let bytes = Engine::new(settings).clean_cache().map_err(|error| Diagnostic::io(&folder, &error))?;
    Renderer::new(common).note(format_args!("Removed {:.1} MB from the cache", bytes as f64 / 1e6));
    Ok(ExitCode::SUCCESS)
}

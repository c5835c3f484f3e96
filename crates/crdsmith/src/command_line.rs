//! Parses the command line, and settles the two cases that clap's own rules would get wrong.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use clap::Parser;

use crate::arguments::{Cli, Generate};

/// The commands of the first release. Their names have never been taken for a source. A later command is never added.
const FIRST_COMMANDS: [&str; 14] = [
    "add",
    "cache",
    "completion",
    "completions",
    "config-schema",
    "diff",
    "help",
    "init",
    "list",
    "man",
    "regen",
    "update",
    "version",
    "watch",
];

/// Parses the program's arguments, or prints why they are wrong and exits.
pub fn parse() -> Cli {
    let arguments: Vec<OsString> = env::args_os().collect();
    // With a value, `--version` is the version of the generated package.
    if matches!(&arguments[..], [_, only] if only == "--version") {
        return Cli::parse_from(["crdsmith", "version"]);
    }
    match generation_from_a_path(&arguments) {
        Some(generate) => Cli { command: None, generate },
        None => Cli::try_parse_from(arguments).unwrap_or_else(|error| crate::stdout::exit_with(&error)),
    }
}

/// A command line without a command.
#[derive(Parser)]
#[command(args_override_self = true)]
struct WithoutCommand {
    #[command(flatten)]
    generate: Generate,
}

/// Reads `crdsmith export --nodejs` as it was read before there was a command `export`, provided that there is a file
/// or folder of that name. A command line that names no output never generated anything, so it is left to the command.
fn generation_from_a_path(arguments: &[OsString]) -> Option<Generate> {
    let first = arguments.get(1)?;
    if FIRST_COMMANDS.iter().any(|command| first == command) || !Path::new(first).exists() {
        return None;
    }
    let generate = WithoutCommand::try_parse_from(arguments).ok()?.generate;
    generate.package.names_an_output().then_some(generate)
}

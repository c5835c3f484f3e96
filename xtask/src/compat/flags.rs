//! Checks that every command and flag in the release's help is still accepted.
//!
//! A flag is tried as `crdsmith COMMAND FLAG VALUE -h`. Arguments are parsed from left to right, so that line prints
//! the help if the flag and its value are accepted, and fails otherwise. No command runs.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::binaries::Binaries;
use super::ensure_no_problems;
use super::help::{self, Flag, FlagValue};
use super::project::{Project, first_error_line};

/// A flag that takes text is tried with the first of these values that the release accepts.
const SAMPLE_VALUES: [&str; 3] = ["sample", "1", "key=value"];

pub fn check(binaries: &Binaries) -> Result<String> {
    let (released, current) = (binaries.released()?, binaries.current()?);
    let project = Project::new()?;
    let mut problems = Vec::new();
    let (mut command_count, mut spelling_count) = (0, 0);

    // The empty command is `crdsmith SOURCE...`.
    let mut pending_commands = vec![String::new()];
    while let Some(command) = pending_commands.pop() {
        command_count += 1;
        // `crdsmith regen -h` would succeed without the command too, taking `regen` for a source.
        let has_help = project.run(&current, ["help"].into_iter().chain(command.split_whitespace()))?;
        if !has_help.status.success() {
            problems.push(format!("the command `{}` is gone", command.trim()));
            continue;
        }
        let help = help::parse(&project.stdout(&released, &format!("{command} -h"))?);
        let subcommands = help.commands.iter().filter(|name| *name != "help");
        pending_commands.extend(subcommands.map(|name| format!("{command} {name}")));

        for flag in &help.flags {
            for spelling in spellings(&project, &released, &command, flag)? {
                spelling_count += 1;
                if let Some(error) = refusal(&project, &current, &format!("{command} {spelling}"))? {
                    problems.push(format!("`crdsmith{command} {spelling}`: {error}"));
                }
            }
        }
    }
    ensure_no_problems(&problems)?;
    ensure!(command_count > 1 && spelling_count > 0, "no command or flag was found in the release's help");
    Ok(format!("{command_count} commands accept {spelling_count} spellings of their flags"))
}

/// The ways to write a flag, such as `-f`, `--force` and `--force=false`.
fn spellings(project: &Project, released: &Path, command: &str, flag: &Flag) -> Result<Vec<String>> {
    let mut spellings = Vec::new();
    for name in &flag.names {
        match &flag.value {
            FlagValue::None => spellings.push(name.clone()),
            FlagValue::OptionalBool => spellings.extend(["", "=true", "=false"].map(|value| format!("{name}{value}"))),
            FlagValue::OneOf(values) => spellings.extend(values.iter().map(|value| format!("{name} {value}"))),
            FlagValue::Text => spellings.push(with_sample_value(project, released, command, name)?),
        }
    }
    Ok(spellings)
}

fn with_sample_value(project: &Project, released: &Path, command: &str, name: &str) -> Result<String> {
    for value in SAMPLE_VALUES {
        if refusal(project, released, &format!("{command} {name} {value}"))?.is_none() {
            return Ok(format!("{name} {value}"));
        }
    }
    bail!("the release accepts none of the sample values for {name}")
}

/// The error message, if the binary refuses these arguments.
fn refusal(project: &Project, binary: &Path, arguments: &str) -> Result<Option<String>> {
    let output = project.run(binary, arguments.split_whitespace().chain(["-h"]))?;
    Ok((!output.status.success()).then(|| first_error_line(&output)))
}

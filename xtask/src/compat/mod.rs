//! Compares the working tree with the last release, to show that what users rely on still works.

mod api;
mod binaries;
mod flags;
mod help;
mod json;
mod keys;
mod output;
mod project;
pub mod release;
mod rustdoc;
mod stored;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};

use self::binaries::Binaries;

#[derive(Args)]
pub struct Compat {
    /// The corpus folder, for the `output` part [default: compare the fixtures alone]
    dir: Option<PathBuf>,
    /// Only these parts
    #[arg(long, value_name = "PART", value_delimiter = ',')]
    only: Vec<Part>,
    /// Compare only the outputs whose names contain this text, such as `operators/flux` or `/python`; repeatable
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,
    /// Use this binary of the release instead of building it
    #[arg(long, value_name = "FILE")]
    released: Option<PathBuf>,
    /// Use this binary of the working tree instead of building it
    #[arg(long, value_name = "FILE")]
    current: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// Every released command, flag, alias and short flag is accepted
    Flags,
    /// Every released config key is accepted
    Keys,
    /// JSON output has the released keys, and commands have the released exit codes
    Json,
    /// A config, lock and output folder that the release wrote still work
    Stored,
    /// cargo-semver-checks finds no break in the public API of crdsmith-engine
    Api,
    /// Generated files are byte for byte those of the release
    Output,
}

/// Runs every chosen part, even after a failure, and gives each its own verdict.
pub fn run(compat: Compat) -> Result<()> {
    let binaries = Binaries::new(compat.released, compat.current);
    let mut failed_parts = Vec::new();
    for part in Part::value_variants() {
        if !compat.only.is_empty() && !compat.only.contains(part) {
            continue;
        }
        let (name, outcome) = match part {
            Part::Flags => ("flags", flags::check(&binaries)),
            Part::Keys => ("keys", keys::check(&binaries)),
            Part::Json => ("json", json::check(&binaries)),
            Part::Stored => ("stored", stored::check(&binaries)),
            Part::Api => ("api", api::check()),
            Part::Output => ("output", output::check(&binaries, compat.dir.as_deref(), &compat.filter)),
        };
        match outcome {
            Ok(summary) => println!("ok   {name}: {summary}"),
            Err(error) => {
                println!("FAIL {name}: {error:#}");
                failed_parts.push(name);
            }
        }
    }
    ensure!(failed_parts.is_empty(), "these parts differ from {}: {}", release::COMMIT, failed_parts.join(", "));
    Ok(())
}

/// Fails with a list of the problems, if there are any.
fn ensure_no_problems(problems: &[String]) -> Result<()> {
    ensure!(problems.is_empty(), "{} found\n  {}", problems.len(), problems.join("\n  "));
    Ok(())
}

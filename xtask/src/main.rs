//! This repository's chores: `cargo xtask --help`.

mod corpus;
mod languages;
mod regen;
mod shell;

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use clap::Parser;

use crate::languages::Suite;
use crate::shell::{Run, root};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Regenerate the SDKs of fixtures/, in fixtures/generated
    Regen,
    /// Run the tests, installing what they need
    Test {
        /// Only these parts: rust, or a language such as nodejs
        parts: Vec<String>,
    },
    /// Run the formatters, linters and type checkers
    Lint {
        /// Only these parts: rust, or a language such as nodejs
        parts: Vec<String>,
    },
    /// Run the long checks on a corpus of real CRDs
    Corpus {
        /// The folder that holds acceptance/, cases/, corpus/ and seeds/
        dir: PathBuf,
        /// Only the checks whose names contain one of these
        #[arg(long)]
        only: Vec<String>,
    },
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Regen => regen::run(),
        Task::Test { parts } => each_part(&parts, test_rust, |suite| {
            cargo(&["build", "--locked", "--quiet", "--workspace", "--bin", "crdsmith"])?;
            (suite.test)()
        }),
        Task::Lint { parts } => each_part(&parts, lint_rust, |suite| (suite.lint)()),
        Task::Corpus { dir, only } => corpus::run(&dir, only),
    }
}

fn each_part(parts: &[String], rust: fn() -> Result<()>, language: impl Fn(&Suite) -> Result<()>) -> Result<()> {
    for part in parts {
        let known = part == "rust" || languages::SUITES.iter().any(|suite| suite.name == part);
        anyhow::ensure!(known, "there is no part called {part}");
    }
    let wanted = |name: &str| parts.is_empty() || parts.iter().any(|part| part == name);
    if wanted("rust") {
        rust()?;
    }
    languages::SUITES.iter().filter(|suite| wanted(suite.name)).try_for_each(language)
}

fn test_rust() -> Result<()> {
    cargo(&["test", "--locked", "--workspace"])
}

fn lint_rust() -> Result<()> {
    cargo(&["fmt", "--all", "--check"])?;
    cargo(&["clippy", "--locked", "--workspace", "--all-targets", "--", "--deny", "warnings"])
}

fn cargo(arguments: &[&str]) -> Result<()> {
    let mut command = Command::new("cargo");
    // `cargo run` describes xtask's package in the environment, and build scripts that watch it would run again.
    for (name, _) in std::env::vars_os() {
        if name.to_str().is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")) {
            command.env_remove(name);
        }
    }
    command.args(arguments).current_dir(root()).run()
}

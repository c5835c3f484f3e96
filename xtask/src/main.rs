//! Development tasks for this repository: `cargo xtask --help`.

mod bench;
mod compat;
mod convert;
mod corpus;
mod cost;
mod dist;
mod e2e;
mod example;
mod fuzz;
mod languages;
mod link;
mod regen;
mod shell;
mod ship;
mod tools;
mod upgrades;

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

use crate::languages::Suite;
use crate::shell::{Run, cargo};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Regenerate the SDKs of fixtures/, in fixtures/generated
    Regen,
    /// Run the tests, installing what they need
    Test {
        /// Only these parts: rust, example, packages, link, or a language such as nodejs
        parts: Vec<String>,
    },
    /// Run the formatters, linters and type checkers
    Lint {
        /// Only these parts: rust, example, packages, link, or a language such as nodejs
        parts: Vec<String>,
    },
    /// Deploy SDKs to a real API server with the real Pulumi engine and provider
    E2e {
        /// Only this language
        #[arg(value_parser = e2e::PROGRAMS.map(|(name, ..)| name))]
        language: Option<String>,
        /// Only the programs that `convert` writes
        #[arg(long)]
        converted: bool,
    },
    /// Link a new project to its SDK with each real package manager, then type-check and run the program
    Link {
        /// Only these scenarios
        #[arg(value_parser = link::names())]
        scenarios: Vec<String>,
    },
    /// Check `diff` on CRDs that are edited at random, against their SDKs and a real API server
    Upgrades {
        /// How many upgrades to try
        #[arg(long, default_value_t = 300)]
        count: u32,
    },
    /// Convert the fixtures' objects, then compile and run the programs. `test` does this too
    Convert {
        /// Only these languages
        #[arg(value_parser = convert::runners::ALL.map(|runner| runner.name))]
        languages: Vec<String>,
    },
    /// Fuzz the parser and each language's escaping
    Fuzz {
        /// Only these targets
        #[arg(value_parser = fuzz::targets())]
        targets: Vec<String>,
        /// How long each target runs
        #[arg(long, default_value_t = 600)]
        seconds: u32,
    },
    /// Run the long checks on a corpus of real CRDs
    Corpus {
        /// The folder that holds acceptance/, cases/, corpus/ and seeds/
        dir: PathBuf,
        /// Only the checks whose names contain one of these
        #[arg(long)]
        only: Vec<String>,
    },
    /// Check that the working tree is compatible with the last release
    Compat(compat::Compat),
    /// Measure speed and memory on a folder of CRDs
    Bench(bench::Bench),
    /// Pack the binary as an archive, a Python wheel and npm packages, in target/dist
    Dist(dist::Dist),
    /// Install from git and from `cargo package`, run both installations, and type-check for Windows and macOS
    Ship,
    /// Run a program, and print its seconds and peak megabytes
    #[command(hide = true)]
    Cost { command_line: Vec<OsString> },
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Regen => regen::run(),
        Task::Test { parts } => {
            each_part(&parts, [test_rust, example::test, dist::checks::test, link::test], languages::test)
        }
        Task::Lint { parts } => {
            each_part(&parts, [lint_rust, example::lint, dist::checks::lint, link::lint], languages::lint)
        }
        Task::Compat(compat) => compat::run(compat),
        Task::Bench(bench) => bench::run(bench),
        Task::E2e { language, converted } => e2e::run(language.as_deref(), converted),
        Task::Link { scenarios } => link::run(&scenarios),
        Task::Convert { languages } => {
            let is_wanted = |name: &str| languages.is_empty() || languages.iter().any(|language| language == name);
            convert::runners::ALL.into_iter().filter(|runner| is_wanted(runner.name)).try_for_each(convert::test)
        }
        Task::Fuzz { targets, seconds } => fuzz::run(&targets, seconds),
        Task::Dist(dist) => dist::run(&dist),
        Task::Upgrades { count } => upgrades::run(count),
        Task::Ship => ship::run(),
        Task::Cost { command_line } => cost::print(&command_line),
        Task::Corpus { dir, only } => corpus::run(&dir, only),
    }
}

/// Runs the chosen parts, or all of them: Rust, then the other languages, the example, the packages and `link`.
fn each_part(
    parts: &[String],
    [rust, example, packages, link]: [fn() -> Result<()>; 4],
    in_languages: fn(&[&Suite]) -> Result<()>,
) -> Result<()> {
    for part in parts {
        let known = ["rust", "example", "packages", "link"].contains(&part.as_str())
            || languages::SUITES.iter().any(|suite| suite.name == part);
        anyhow::ensure!(known, "there is no part called {part}");
    }
    let wanted = |name: &str| parts.is_empty() || parts.iter().any(|part| part == name);
    if wanted("rust") {
        rust()?;
    }
    let suites: Vec<&Suite> = languages::SUITES.iter().filter(|suite| wanted(suite.name)).collect();
    if !suites.is_empty() {
        in_languages(&suites)?;
    }
    if wanted("example") {
        example()?;
    }
    if wanted("packages") {
        packages()?;
    }
    if wanted("link") { link() } else { Ok(()) }
}

/// Runs the tests that need only Rust first. Tools and servers are installed after those have passed, for the tests
/// that are marked `#[ignore]`.
fn test_rust() -> Result<()> {
    cargo(&["test", "--locked", "--workspace"]).run()?;
    // The same targets as above: with `--tests`, Cargo would compile the workspace again.
    let mut ignored = cargo(&["test", "--locked", "--workspace", "--", "--ignored", "--skip", e2e::TESTS]);
    ignored.args(["--skip", upgrades::SERVER_TESTS]);
    ignored.env("PATH", tools::path()?).run()
}

fn lint_rust() -> Result<()> {
    cargo(&["fmt", "--all", "--check"]).run()?;
    cargo(&["clippy", "--locked", "--workspace", "--all-targets", "--all-features", "--", "--deny", "warnings"])
        .run()?;
    // The example monorepo covers the opposite choice of features.
    let few_features =
        ["--package", "crdsmith-engine", "--no-default-features", "--features", "go,dotnet,java,http,watch"];
    cargo(&["clippy", "--locked"]).args(few_features).args(["--", "--deny", "warnings"]).run()
}

//! How each language's SDKs are linted, compiled and run.

pub mod dotnet;
pub mod go;
pub mod java;
pub mod nodejs;
pub mod python;

use std::thread;

use anyhow::{Context, Result, anyhow};

use crate::convert::{self, Runner};
use crate::corpus::Corpus;
use crate::shell::build_binary;

pub const SUITES: &[Suite] = &[nodejs::SUITE, python::SUITE, go::SUITE, dotnet::SUITE, java::SUITE];

pub struct Suite {
    pub name: &'static str,
    /// Lints and type-checks the repository's sources in the language, installing what that needs.
    pub lint: fn() -> Result<()>,
    /// Compiles and runs SDKs of the fixtures, installing what that needs.
    pub test: fn() -> Result<()>,
    /// Compiles and runs the programs that `convert` writes.
    pub converted: &'static Runner,
    /// The language's part of `cargo xtask corpus`.
    pub corpus: fn(&Corpus) -> Result<()>,
}

pub fn lint(suites: &[&Suite]) -> Result<()> {
    suites.iter().try_for_each(|suite| (suite.lint)())
}

/// Go's suite takes as long as all the others together, and shares no tool with them. So Go runs beside the others.
pub fn test(suites: &[&Suite]) -> Result<()> {
    build_binary()?;
    let (go, others): (Vec<&Suite>, Vec<&Suite>) = suites.iter().partition(|suite| suite.name == go::SUITE.name);
    thread::scope(|scope| {
        let go = scope.spawn(|| test_in_turn(&go));
        test_in_turn(&others)?;
        go.join().map_err(|_| anyhow!("the suite of Go has panicked"))?
    })
}

fn test_in_turn(suites: &[&Suite]) -> Result<()> {
    for suite in suites {
        (suite.test)().with_context(|| format!("the tests of {} failed", suite.name))?;
        convert::test(suite.converted).with_context(|| format!("the programs converted to {} failed", suite.name))?;
    }
    Ok(())
}

#[test]
fn every_language_has_a_suite() {
    let suites: Vec<&str> = SUITES.iter().map(|suite| suite.name).collect();
    let languages: Vec<&str> = crdsmith_engine::registry::languages().map(|language| language.key).collect();
    assert_eq!(suites, languages);
}

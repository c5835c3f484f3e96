//! How each language's SDKs are linted, compiled and run.

pub mod dotnet;
pub mod go;
pub mod java;
pub mod nodejs;
pub mod python;

use anyhow::Result;

use crate::convert::Runner;
use crate::corpus::Corpus;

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

#[test]
fn every_language_has_a_suite() {
    let suites: Vec<&str> = SUITES.iter().map(|suite| suite.name).collect();
    let languages: Vec<&str> = crdsmith_engine::registry::languages().map(|language| language.key).collect();
    assert_eq!(suites, languages);
}

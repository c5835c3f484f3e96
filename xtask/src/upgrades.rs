//! Checks `diff` on CRDs that are edited at random, against their SDKs and against a real API server.

use anyhow::Result;

use crate::shell::{Run, cargo};
use crate::tools;

/// The prefix of the names of the tests that need an API server. `cargo xtask test` skips them.
pub const SERVER_TESTS: &str = "random_upgrades::server::";

pub fn run(count: u32) -> Result<()> {
    let mut tests = cargo(&["test", "--locked", "--workspace", "--test", "monorepo", "--"]);
    tests.args(["--include-ignored", "--nocapture", "random_upgrades::"]);
    tests.env("PATH", tools::path()?).env("CRDSMITH_UPGRADES", count.to_string()).run()
}

//! Runs the targets of `fuzz/` under libFuzzer. Their corpora and crashing inputs are kept in `target/fuzz`.

use std::fs;

use anyhow::Result;
use crdsmith_engine::registry;

use crate::shell::{Run, cargo, command, root, target};

/// The parser, each language's escaping, and the escaping of diagnostics.
pub fn targets() -> Vec<&'static str> {
    let mut targets = vec!["ingest"];
    targets.extend(registry::languages().map(|language| language.key));
    targets.push("terminal");
    targets
}

/// Tells libFuzzer which branches and comparisons an input reaches, and makes an overflow a panic.
const RUSTFLAGS: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares -Cdebug-assertions";

pub fn run(only: &[String], seconds: u32) -> Result<()> {
    let (work, host) = (target().join("fuzz"), command("rustc").args(["--print", "host-tuple"]).verdict()?);
    // With `--target`, Cargo does not pass RUSTFLAGS to build scripts, which must not be instrumented.
    let mut build = cargo(&["build", "--locked", "--release", "--package", "crdsmith-fuzz", "--features", "fuzzer"]);
    build.args(["--target", &host]).env("RUSTFLAGS", RUSTFLAGS).run()?;

    for name in targets().into_iter().filter(|name| only.is_empty() || only.iter().any(|chosen| chosen == name)) {
        fs::create_dir_all(work.join(name))?;
        let mut fuzzer = command(target().join(&host).join("release/fuzz"));
        fuzzer.current_dir(&work).env("CRDSMITH_FUZZ", name).arg(name);
        match name {
            "ingest" => fuzzer.arg(root().join("fixtures/cases")).arg("-max_len=8192"),
            _ => fuzzer.arg("-max_len=1200"),
        };
        fuzzer.arg(format!("-max_total_time={seconds}")).args(["-timeout=10", "-rss_limit_mb=2048"]).run()?;
    }
    Ok(())
}

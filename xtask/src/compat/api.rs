//! Checks the public API of crdsmith-engine against the release's, with cargo-semver-checks.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{release, rustdoc};
use crate::shell::{Run, cargo, command, on_path, root, target};

const ENGINE: &str = "crdsmith_engine";
const TOOL: &str = "cargo-semver-checks";
/// It must be able to read the rustdoc JSON of the toolchain in `rust-toolchain.toml`.
const TOOL_VERSION: &str = "0.51.0";
/// The flags with which cargo-semver-checks would run rustdoc itself.
const RUSTDOCFLAGS: &str =
    "-Z unstable-options --output-format=json --document-private-items --document-hidden-items --cap-lints=allow";

pub fn check() -> Result<String> {
    let tool = install()?;
    let baseline = describe_api(&release::sources()?, "released")?;
    let current = describe_api(root(), "current")?;
    // A minor release may add to the API but not break it. Stating that keeps version numbers out of the verdict.
    let mut check = command(tool);
    check.args(["semver-checks", "--release-type", "minor"]);
    check.arg("--baseline-rustdoc").arg(baseline).arg("--current-rustdoc").arg(current).run()?;
    Ok(format!("{TOOL} finds no break in crdsmith-engine or in the items that it re-exports"))
}

/// The tool on the `PATH`, or else a copy in the build folder, which is built on first use.
fn install() -> Result<PathBuf> {
    let program = format!("{TOOL}{EXE_SUFFIX}");
    if let Some(found) = on_path(&program) {
        return Ok(found);
    }
    let prefix = target().join(format!("tools/{TOOL}-{TOOL_VERSION}"));
    let installed = prefix.join("bin").join(program);
    if !installed.exists() {
        let mut install = cargo(&["install", "--locked", "--debug", TOOL, "--version", TOOL_VERSION]);
        // The tool's manifest optimises its dependencies even in a debug build, which takes much longer.
        install.args(["--config", "profile.dev.package.'*'.opt-level=0"]).arg("--root").arg(prefix).run()?;
    }
    Ok(installed)
}

/// Writes the rustdoc JSON of a workspace's engine, with the re-exported items inlined, and returns its path.
fn describe_api(workspace: &Path, side: &str) -> Result<PathBuf> {
    // JSON output is unstable, so it needs RUSTC_BOOTSTRAP. Some build scripts watch that variable, and would rebuild
    // everything in the usual build folder.
    let target_dir = target().join("compat").join(format!("api-{side}"));
    let mut doc = cargo(&["doc", "--locked", "--quiet", "--lib", "--no-deps"]);
    doc.env("RUSTC_BOOTSTRAP", "1").env("RUSTDOCFLAGS", RUSTDOCFLAGS);
    doc.current_dir(workspace).arg("--target-dir").arg(&target_dir).run()?;

    let merged = rustdoc::with_dependencies_inlined(&target_dir.join("doc"), ENGINE)?;
    let file = target_dir.join("engine.json");
    fs::write(&file, serde_json::to_vec(&merged)?)?;
    Ok(file)
}

//! The example monorepo: builds its xtask, regenerates with it, and type-checks its programs.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::languages::{nodejs, python};
use crate::shell::{Run, cargo, command, root, target};
use crate::tools;

fn folder() -> PathBuf {
    root().join("examples/monorepo")
}

pub fn lint() -> Result<()> {
    in_example(&["fmt", "--all", "--check"])?.run()?;
    in_example(&["clippy", "--quiet", "--workspace", "--", "--deny", "warnings"])?.run()?;
    python::ruff(&["examples/monorepo/infra"])
}

pub fn test() -> Result<()> {
    // This is the example's `cargo xtask` in the profile `dev`, so it reuses many libraries that the tests have built.
    for task in [&["regen"][..], &["regen", "--check"]] {
        let mut xtask = in_example(&["run", "--quiet", "--package", "monorepo-xtask", "--"])?;
        xtask.args(task).env("PATH", tools::path()?).run()?;
    }
    nodejs::install()?;
    command(root().join("node_modules/typescript/bin/tsc")).arg("--project").arg(folder().join("infra/web")).run()?;
    let sdks = std::env::join_paths(["shop", "backups"].map(|name| folder().join("sdk").join(name).join("python")))?;
    python::mypy()?.env("MYPYPATH", sdks).arg(folder().join("infra/jobs/__main__.py")).run()
}

/// Runs Cargo in the example's folder, with this workspace's versions, settings and build folder.
fn in_example(arguments: &[&str]) -> Result<Command> {
    fs::copy(root().join("Cargo.lock"), folder().join("Cargo.lock"))?;
    let mut cargo = cargo(&["--config", "profile.dev.package.'*'.debug=false"]);
    cargo.args(arguments).current_dir(folder()).env("CARGO_TARGET_DIR", target());
    Ok(cargo)
}

//! Checks each way to install crdsmith.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::shell::{Run, cargo, command, root, target};

const OTHER_SYSTEMS: [&str; 2] = ["x86_64-pc-windows-gnu", "aarch64-apple-darwin"];

pub fn run() -> Result<()> {
    from_git()?;
    from_packages()?;
    OTHER_SYSTEMS.into_iter().try_for_each(type_check)
}

/// Installs the last commit, without any uncommitted change.
fn from_git() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    install_and_compare(scratch.path(), &["--locked", "--git", &format!("file://{}", root().display()), "crdsmith"])
}

/// Installs from the archives that `cargo package` makes. The crates are in no registry, so a `[patch]` table points
/// each dependency at its unpacked archive.
fn from_packages() -> Result<()> {
    cargo(&["package", "--locked", "--quiet", "--workspace"]).run()?;
    let (scratch, version) = (tempfile::tempdir()?, env!("CARGO_PKG_VERSION"));
    let mut patches = String::from("[patch.crates-io]\n");
    for folder in fs::read_dir(root().join("crates"))? {
        let name = folder?.file_name().display().to_string();
        let archive = target().join(format!("package/{name}-{version}.crate"));
        command("tar").arg("-xmzf").arg(archive).arg("-C").arg(scratch.path()).run()?;
        patches += &format!("{name}.path = {:?}\n", scratch.path().join(format!("{name}-{version}")));
    }
    fs::write(scratch.path().join("patches.toml"), patches)?;
    install_and_compare(scratch.path(), &["--config", "patches.toml", "--path", &format!("crdsmith-{version}")])
}

/// Installs into `folder`, and checks that the installed binary generates the same SDKs as a build of the checkout.
fn install_and_compare(folder: &Path, source: &[&str]) -> Result<()> {
    let mut install = cargo(&["install", "--quiet", "--root", "."]);
    install.current_dir(folder).args(source).arg("--target-dir").arg(target().join("ship")).run()?;
    fs::copy(root().join("fixtures/widgets.crd.yaml"), folder.join("widgets.yaml"))?;
    let generate = ["--no-cache", "-npgdj", "widgets.yaml"];
    command(folder.join("bin/crdsmith")).current_dir(folder).args(generate).run()?;
    let manifest = root().join("Cargo.toml");
    let mut checkout_build = cargo(&["run", "--locked", "--quiet", "--manifest-path"]);
    let verdict = checkout_build.arg(manifest).current_dir(folder).args(["--", "--check"]).args(generate).verdict()?;
    ensure!(verdict.starts_with("Up to date: 5 units"), verdict);
    Ok(())
}

/// Runs `cargo check` for another system. Nothing is linked, so `true` stands in for the C cross-compiler that some
/// dependencies would need.
fn type_check(system: &str) -> Result<()> {
    command("rustup").args(["--quiet", "target", "add", system]).run()?;
    let mut check = cargo(&["check", "--locked", "--quiet", "--target", system]);
    check.envs(["TARGET_CC", "TARGET_CXX", "TARGET_AR"].map(|tool| (tool, "true"))).run()?;
    println!("The types check for {system}");
    Ok(())
}

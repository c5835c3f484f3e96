//! Running other programs.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

/// The repository's root.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap_or(Path::new("."))
}

/// Cargo's build folder, which also holds what tests install and generate.
pub fn target() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// A program that starts in the repository's root. `CRDSMITH` tells tests where the binary under test is.
pub fn command(program: impl AsRef<std::ffi::OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(root()).env("CRDSMITH", target().join("debug/crdsmith"));
    command
}

/// Cargo, in the repository's root.
pub fn cargo(arguments: &[&str]) -> Command {
    let mut command = Command::new("cargo");
    // `cargo run` describes xtask's package in the environment, and build scripts that watch it would run again.
    for (name, _) in env::vars_os() {
        if name.to_str().is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")) {
            command.env_remove(name);
        }
    }
    command.args(arguments).current_dir(root());
    command
}

/// Builds the binary that `CRDSMITH` names. With `--lib` and a test, Cargo chooses the features and settings that
/// `cargo test` does, so the two commands share their libraries.
pub fn build_binary() -> Result<()> {
    cargo(&["build", "--locked", "--quiet", "--workspace", "--lib", "--bin", "crdsmith", "--test", "cli"]).run()
}

/// Runs `install` once for each version of `manifest`. The file `stamp` keeps a copy of the version last installed.
pub fn install_once(manifest: &Path, stamp: &Path, install: impl FnOnce() -> Result<()>) -> Result<()> {
    let wanted = fs::read(manifest)?;
    if fs::read(stamp).ok().as_ref() != Some(&wanted) {
        install()?;
        fs::write(stamp, wanted)?;
    }
    Ok(())
}

/// Where a program is on the `PATH`.
pub fn on_path(program: &str) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(program)).find(|path| path.is_file())
}

/// Installs packages of conda-forge below `prefix`, unless an earlier call installed the same list.
pub fn install_from_conda(packages: &[&str], prefix: &Path) -> Result<()> {
    let stamp = prefix.join(packages.join(","));
    if !stamp.exists() {
        let options = ["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge"];
        command("micromamba").args(options).args(packages).arg("--prefix").arg(prefix).run()?;
        fs::write(stamp, "")?;
    }
    Ok(())
}

/// Ways to run a [`Command`] that treat a non-zero exit code as an error.
pub trait Run {
    /// Runs the program with its output shown. Fails if the program fails.
    fn run(&mut self) -> Result<()>;

    /// Runs the program with its output captured, and returns the last line, where checkers print their summary.
    /// If the program fails, the error holds all of its output.
    fn verdict(&mut self) -> Result<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let status = self.status().with_context(|| cannot_start(self))?;
        ensure!(status.success(), "{} ended with {status}", self.get_program().display());
        Ok(())
    }

    fn verdict(&mut self) -> Result<String> {
        let output = self.output().with_context(|| cannot_start(self))?;
        let (stdout, stderr) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
        ensure!(output.status.success(), "{}\n{stdout}{stderr}", output.status);
        Ok(stdout.lines().last().unwrap_or_default().to_owned())
    }
}

fn cannot_start(command: &Command) -> String {
    format!("cannot start {}: is it installed?", command.get_program().display())
}

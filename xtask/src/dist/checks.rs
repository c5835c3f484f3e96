//! Lints the GitHub workflow, the action and the npm launcher, and installs the wheel and the npm packages as a user would.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::npm::NPM;
use super::platform::Platform;
use super::wheel::PYTHON;
use super::{Binary, VERSION, npm, wheel};
use crate::languages::nodejs;
use crate::shell::{Run, build_binary, command, install_from_conda, on_path, root, target};

/// actionlint checks `action.yml` too, because the release workflow uses that action.
pub fn lint() -> Result<()> {
    let prefix = target().join("tools/actionlint");
    install_from_conda(&["actionlint", "shellcheck"], &prefix)?;
    let mut actionlint = command(prefix.join("bin/actionlint"));
    actionlint.arg("-shellcheck").arg(prefix.join("bin/shellcheck")).run()?;
    command(prefix.join("bin/shellcheck")).args(["packaging/github/install.sh", ".ci/run"]).run()?;
    nodejs::install()?;
    command(root().join("node_modules/typescript/bin/tsc")).args(["--project", "packaging/npm"]).run()
}

pub fn test() -> Result<()> {
    build_binary()?;
    let outside = tempfile::tempdir()?;
    let folder = outside.path();
    // Without its debugging information, the binary is compressed in a fraction of the time.
    let binary = Binary { path: folder.join("stripped"), platform: Platform::current()?, is_static: false };
    command("strip").arg(target().join("debug/crdsmith")).arg("-o").arg(&binary.path).run()?;
    let wheel = wheel::pack(&binary, folder)?;
    let tarballs = npm::pack(&binary, folder)?;

    let path = path_without_rust()?;
    let as_user = |program: &Path| {
        let mut command = command(program);
        command.current_dir(folder).env("PATH", &path);
        command
    };
    as_user(Path::new(PYTHON)).args(["-m", "venv", "venv"]).run()?;
    as_user(&folder.join("venv/bin/pip")).args(["install", "--no-index"]).arg(wheel).verdict()?;
    let npm = on_path(NPM).context("npm is not installed")?;
    as_user(&npm).args(["install", "--global", "--offline", "--prefix", "npm"]).args(tarballs).verdict()?;

    fs::copy(root().join("fixtures/widgets.crd.yaml"), folder.join("widgets.yaml"))?;
    for installation in ["venv", "npm"] {
        let crdsmith = || as_user(&folder.join(installation).join("bin/crdsmith"));
        ensure!(crdsmith().arg("--version").verdict()? == format!("crdsmith {VERSION}"));
        let sdk = format!("sdk-from-{installation}");
        crdsmith().args(["--no-cache", "--nodejsPath", &sdk, "widgets.yaml"]).verdict()?;
        let index = fs::read_to_string(folder.join(sdk).join("factory/v1/index.ts"))?;
        ensure!(index.contains("Widget"), "the crdsmith in {installation} generated no Widget");
        let status = crdsmith().arg("--no-such-flag").output()?.status;
        ensure!(status.code() == Some(2), "the crdsmith in {installation} ends bad usage with {status}");
    }
    println!("The wheel and the npm packages each generate an SDK");
    Ok(())
}

fn path_without_rust() -> Result<OsString> {
    let path = env::var_os("PATH").unwrap_or_default();
    let has_rust = |folder: &Path| folder.join("cargo").exists() || folder.join("rustc").exists();
    Ok(env::join_paths(env::split_paths(&path).filter(|folder| !has_rust(folder)))?)
}

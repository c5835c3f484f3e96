//! Packs a wheel that holds no Python code, only the binary. pip puts the binary beside the environment's `python`.

use std::env::consts::ARCH;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Binary, DESCRIPTION, LICENSE, VERSION, file_name};
use crate::shell::{Run, command, root, target};

const WHEEL_VERSION: &str = "0.45.1";
pub(super) const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

pub(super) fn pack(binary: &Binary, destination: &Path) -> Result<PathBuf> {
    let scratch = tempfile::tempdir()?;
    let name = format!("crdsmith-{VERSION}");

    let scripts = scratch.path().join(format!("{name}.data/scripts"));
    fs::create_dir_all(&scripts)?;
    fs::copy(&binary.path, scripts.join(file_name()))?;

    let information = scratch.path().join(format!("{name}.dist-info"));
    fs::create_dir(&information)?;
    fs::copy(root().join("LICENSE"), information.join("LICENSE"))?;
    let metadata = format!(
        "Metadata-Version: 2.1\nName: crdsmith\nVersion: {VERSION}\nSummary: {DESCRIPTION}\nLicense: {LICENSE}\n"
    );
    fs::write(information.join("METADATA"), metadata)?;
    let platforms = platform_tags(binary);
    let tags: String = platforms.iter().map(|platform| format!("Tag: py3-none-{platform}\n")).collect();
    let header = "Wheel-Version: 1.0\nGenerator: crdsmith-xtask\nRoot-Is-Purelib: false\n";
    fs::write(information.join("WHEEL"), format!("{header}{tags}"))?;

    let mut wheel = command(PYTHON);
    wheel.env("PYTHONPATH", install_packer()?).args(["-m", "wheel", "pack", "--dest-dir"]);
    wheel.arg(destination).arg(scratch.path()).verdict()?;
    Ok(destination.join(format!("{name}-py3-none-{}.whl", platforms.join("."))))
}

/// A static binary needs no C library, so one wheel serves distributions with glibc and those with musl.
fn platform_tags(binary: &Binary) -> Vec<String> {
    if binary.is_static {
        vec![format!("manylinux_2_17_{ARCH}"), format!("musllinux_1_1_{ARCH}")]
    } else {
        vec![binary.platform.wheel.to_owned()]
    }
}

/// The folder that holds the Python package `wheel`, installed on first use.
fn install_packer() -> Result<PathBuf> {
    let folder = target().join(format!("tools/wheel-{WHEEL_VERSION}"));
    if !folder.exists() {
        let mut pip = command(PYTHON);
        pip.args(["-m", "pip", "install", &format!("wheel=={WHEEL_VERSION}"), "--target"]).arg(&folder).verdict()?;
    }
    Ok(folder)
}

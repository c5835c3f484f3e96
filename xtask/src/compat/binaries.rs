//! The two builds of crdsmith that are compared.

use std::cell::OnceCell;
use std::env::consts::EXE_SUFFIX;
use std::path::{self, Path, PathBuf};

use anyhow::Result;

use super::release;
use crate::shell::{Run, cargo, root, target};

/// Each binary is built on first use, unless the user has supplied it.
pub struct Binaries {
    released: OnceCell<PathBuf>,
    current: OnceCell<PathBuf>,
}

impl Binaries {
    pub fn new(released: Option<PathBuf>, current: Option<PathBuf>) -> Self {
        Self {
            released: released.map(OnceCell::from).unwrap_or_default(),
            current: current.map(OnceCell::from).unwrap_or_default(),
        }
    }

    /// The absolute path of the release's binary.
    pub fn released(&self) -> Result<PathBuf> {
        get_or_build(&self.released, || {
            let sources = release::sources()?;
            build(&sources, &sources.join("target"))
        })
    }

    /// The absolute path of the working tree's binary.
    pub fn current(&self) -> Result<PathBuf> {
        get_or_build(&self.current, || build(root(), &target()))
    }
}

fn get_or_build(binary: &OnceCell<PathBuf>, build: impl FnOnce() -> Result<PathBuf>) -> Result<PathBuf> {
    if let Some(known) = binary.get() {
        return Ok(path::absolute(known)?);
    }
    let built = build()?;
    Ok(binary.get_or_init(|| built).clone())
}

fn build(workspace: &Path, target_dir: &Path) -> Result<PathBuf> {
    let mut build = cargo(&["build", "--locked", "--quiet", "--release", "--package", "crdsmith"]);
    build.current_dir(workspace).arg("--target-dir").arg(target_dir).run()?;
    Ok(target_dir.join(format!("release/crdsmith{EXE_SUFFIX}")))
}

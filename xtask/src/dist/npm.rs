//! Packs two npm packages: one that holds this platform's binary, and `crdsmith`, which starts that binary.
//!
//! `crdsmith` names every platform's package as an optional dependency, and a package manager installs only the package
//! whose `os` and `cpu` fit. No install script is needed.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::platform::PLATFORMS;
use super::{Binary, DESCRIPTION, LICENSE, VERSION, file_name};
use crate::shell::{Run, command, root};

pub(super) const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

pub(super) fn pack(binary: &Binary, destination: &Path) -> Result<[PathBuf; 2]> {
    let (os, cpu) = binary.platform.node;
    // `preferUnplugged` makes Yarn unzip the package, since a binary cannot be started from inside a zip file.
    let holder = json!({ "name": binary.platform.npm_package(), "os": [os], "cpu": [cpu], "preferUnplugged": true });

    let holders: Map<String, Value> =
        PLATFORMS.iter().map(|platform| (platform.npm_package(), VERSION.into())).collect();
    let launcher = json!({ "name": "crdsmith", "bin": { "crdsmith": "crdsmith.js" }, "optionalDependencies": holders });
    Ok([
        pack_one(holder, &binary.path, &file_name(), destination)?,
        pack_one(launcher, &root().join("packaging/npm/crdsmith.js"), "crdsmith.js", destination)?,
    ])
}

/// Packs a package whose only content is a copy of `file`, called `name`.
fn pack_one(mut manifest: Value, file: &Path, name: &str, destination: &Path) -> Result<PathBuf> {
    manifest["version"] = VERSION.into();
    manifest["description"] = DESCRIPTION.into();
    manifest["license"] = LICENSE.into();

    let scratch = tempfile::tempdir()?;
    fs::write(scratch.path().join("package.json"), format!("{manifest:#}\n"))?;
    fs::copy(root().join("LICENSE"), scratch.path().join("LICENSE"))?;
    fs::copy(file, scratch.path().join(name))?;
    let mut npm = command(NPM);
    let packed = npm.current_dir(&scratch).args(["pack", "--pack-destination"]).arg(destination).verdict()?;
    Ok(destination.join(packed))
}

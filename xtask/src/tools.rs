//! The programs and servers that the tests of sources use.

use std::ffi::OsString;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::shell::{Run, command, install_from_conda, on_path, target};

const FROM_CONDA: [&str; 4] = ["kubernetes-helm=4", "kubernetes-client=1.34", "kubernetes-server=1.34", "etcd"];

/// A `PATH` that has `helm`, `kubectl`, `etcd`, Kubernetes' servers and `docker-registry`, installed on first use.
pub fn path() -> Result<OsString> {
    let is_installed = |program: &str| on_path(program).is_some();
    let (conda, debian) = (target().join("tools/conda"), target().join("tools/debian"));

    if !["helm", "kubectl", "etcd", "kube-apiserver", "kube-controller-manager"].into_iter().all(is_installed) {
        install_from_conda(&FROM_CONDA, &conda)?;
    }
    // The package is only unpacked: installing it would start a registry that listens on every address.
    if !debian.join("usr/bin/docker-registry").exists() && !is_installed("docker-registry") {
        let download = tempfile::tempdir()?;
        let fetch = || command("apt-get").args(["download", "docker-registry"]).current_dir(&download).verdict();
        fetch().or_else(|_| command("apt-get").arg("update").verdict().and_then(|_| fetch()))?;
        let package = fs::read_dir(&download)?.next().context("apt-get downloaded nothing")??.path();
        fs::create_dir_all(&debian)?;
        command("dpkg-deb").arg("--extract").arg(package).arg(&debian).run()?;
    }
    let inherited = env::var_os("PATH").unwrap_or_default();
    Ok(env::join_paths([conda.join("bin"), debian.join("usr/bin")].into_iter().chain(env::split_paths(&inherited)))?)
}

//! Installs each package manager on first use, and gives the environment in which it runs.
//!
//! Each function takes the folders of a scenario's repository and project. Versions, caches and compiler flags are
//! those of the language's own suite, so that little is downloaded or compiled twice.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::languages;
use crate::shell::{Run, command, root, target};

pub type Environment = BTreeMap<OsString, OsString>;

pub fn npm(_: &Path, project: &Path) -> Result<Environment> {
    // With the suite's lock, npm finds every package in its cache.
    fs::copy(root().join("package-lock.json"), project.join("package-lock.json"))?;
    Ok(node_environment())
}

pub fn pnpm(_: &Path, _: &Path) -> Result<Environment> {
    let mut environment = with_path(node_environment(), &[from_npm("pnpm@12.31.0")?])?;
    set(&mut environment, &[("pnpm_config_ignore_scripts", "true"), ("pnpm_config_prefer_offline", "true")]);
    Ok(environment)
}

pub fn yarn_1(repository: &Path, _: &Path) -> Result<Environment> {
    let mut environment = with_path(node_environment(), &[from_npm("yarn@1.22.22")?])?;
    let registry = npm_registry()?;
    set(&mut environment, &[("YARN_REGISTRY", &registry), ("YARN_IGNORE_SCRIPTS", "1"), ("YARN_IGNORE_ENGINES", "1")]);
    // Two runs of Yarn 1 at the same time corrupt a cache that they share.
    environment.insert("YARN_CACHE_FOLDER".into(), repository.join(".yarn-cache").into());
    Ok(environment)
}

pub fn yarn(_: &Path, _: &Path) -> Result<Environment> {
    let mut environment = with_path(node_environment(), &[from_npm("@yarnpkg/cli-dist@4.19.0")?])?;
    set(&mut environment, &[("YARN_NPM_REGISTRY_SERVER", &npm_registry()?)]);
    for switch in ["YARN_ENABLE_IMMUTABLE_INSTALLS", "YARN_ENABLE_SCRIPTS", "YARN_ENABLE_TELEMETRY"] {
        set(&mut environment, &[(switch, "false")]);
    }
    Ok(environment)
}

pub fn bun(_: &Path, _: &Path) -> Result<Environment> {
    with_path(node_environment(), &[from_npm("bun@1.5.0")?])
}

pub fn pip(repository: &Path, _: &Path) -> Result<Environment> {
    let environment = python_environment(repository, None)?;
    // pip finds Pulumi's packages in the suite's environment, and so has only the SDK to install.
    let site_packages = |programs: PathBuf| {
        command(programs.join("python")).args(["-c", "import site; print(site.getsitepackages()[0])"]).verdict()
    };
    let own = site_packages(repository.join(".venv/bin"))?;
    fs::write(Path::new(&own).join("suite.pth"), site_packages(languages::python::programs())?)?;
    Ok(environment)
}

pub fn uv(repository: &Path, _: &Path) -> Result<Environment> {
    let mut environment = python_environment(repository, Some("uv==0.12.21"))?;
    environment.insert("UV_PROJECT_ENVIRONMENT".into(), repository.join(".venv").into());
    Ok(environment)
}

pub fn poetry(repository: &Path, _: &Path) -> Result<Environment> {
    let mut environment = python_environment(repository, Some("poetry==2.5.3"))?;
    set(&mut environment, &[("POETRY_KEYRING_ENABLED", "false")]);
    Ok(environment)
}

pub fn go(_: &Path, project: &Path) -> Result<Environment> {
    for file in ["go.mod", "go.sum"] {
        fs::copy(root().join("tests/go").join(file), project.join(file))?;
    }
    Ok(environment_of(&languages::go::with_go("go")))
}

pub fn maven(_: &Path, _: &Path) -> Result<Environment> {
    let mut environment = Environment::new();
    let libraries = languages::java::libraries("pulumi")?;
    set(&mut environment, &[("MAVEN_OPTS", languages::java::QUICK_START), ("LIBRARIES", &libraries)]);
    Ok(environment)
}

/// Packs the facade of Pulumi's packages into a feed, and makes every build in the repository use that feed alone.
pub fn dotnet(repository: &Path, _: &Path) -> Result<Environment> {
    let (feed, packages) = (repository.join(".nuget/feed"), repository.join(".nuget/packages"));
    for name in ["Pulumi", "Pulumi.Kubernetes"] {
        let mut pack = languages::dotnet::dotnet()?;
        pack.args(["pack", &format!("tests/dotnet/Facade/{name}"), "-p:Version=4.23.0", "--output"]);
        pack.arg(&feed).verdict()?;
    }
    let mut dotnet = languages::dotnet::dotnet()?;
    let version = dotnet.arg("--version").verdict()?;
    // The SDK's own framework is older, and its reference assemblies would have to be downloaded. A property on the
    // command line does not reach a referenced project, so each project imports a file that sets the framework.
    let framework =
        format!("<TargetFramework>net{}.0</TargetFramework>", version.split('.').next().unwrap_or_default());
    let framework_file = repository.join(".nuget/framework.targets");
    fs::write(&framework_file, format!("<Project><PropertyGroup>{framework}</PropertyGroup></Project>"))?;
    let properties = [
        format!("-p:RestoreSources={}", feed.display()),
        format!("-p:RestorePackagesPath={}", packages.display()),
        "-p:NuGetAudit=false".into(),
        format!("-p:BeforeTargetFrameworkInferenceTargets={}", framework_file.display()),
    ];
    fs::write(repository.join("Directory.Build.rsp"), properties.join("\n"))?;
    let folder = Path::new(dotnet.get_program()).parent().context("dotnet is in no folder")?;
    with_path(environment_of(&dotnet), &[folder.to_owned()])
}

fn node_environment() -> Environment {
    let mut environment = Environment::new();
    // The Kubernetes SDK's script would download its provider, which mocks do not need.
    set(&mut environment, &[("npm_config_ignore_scripts", "true"), ("npm_config_prefer_offline", "true")]);
    set(&mut environment, &[("npm_config_audit", "false"), ("npm_config_fund", "false"), ("DO_NOT_TRACK", "1")]);
    environment
}

fn npm_registry() -> Result<String> {
    Ok(command("npm").args(["config", "get", "registry"]).verdict()?.trim_end_matches('/').to_owned())
}

/// Creates and activates a virtual environment in the repository. `tool` is the package manager, unless that is pip.
fn python_environment(repository: &Path, tool: Option<&str>) -> Result<Environment> {
    languages::python::install()?;
    let venv = repository.join(".venv");
    command("python3").args(["-m", "venv"]).args(tool.map(|_| "--without-pip")).arg(&venv).run()?;
    let mut environment = environment_of(&languages::python::python());
    // Bytecode goes beside the sources, as it does for a user, so that the SDK's .gitignore is put to the test.
    environment.remove(&OsString::from("PYTHONPYCACHEPREFIX"));
    let paths = [
        ("VIRTUAL_ENV", venv.clone()),
        ("PYTHON", venv.join("bin/python")),
        ("TOOLS_PYTHON", languages::python::programs().join("python")),
        ("MYPY_CONFIG", root().join(languages::python::SETTINGS)),
        ("MYPY_CACHE_DIR", repository.join(".mypy_cache")),
    ];
    environment.extend(paths.map(|(name, path)| (name.into(), path.into())));
    let mut folders = vec![venv.join("bin")];
    folders.extend(tool.map(from_pypi).transpose()?);
    with_path(environment, &folders)
}

/// Installs a package such as `pnpm@12.0.0`, and returns the folder of its programs.
fn from_npm(package: &str) -> Result<PathBuf> {
    let prefix = once(package, |prefix| {
        command("npm").args(["install", "--no-audit", "--no-fund", package, "--prefix"]).arg(prefix).verdict()
    })?;
    Ok(prefix.join("node_modules/.bin"))
}

/// Installs a package such as `uv==0.12.0` in a virtual environment of its own, and returns the folder of its programs.
fn from_pypi(package: &str) -> Result<PathBuf> {
    let prefix = once(package, |prefix| {
        command("python3").args(["-m", "venv"]).arg(prefix).run()?;
        command(prefix.join("bin/pip")).args(["install", "--no-compile", package]).verdict()
    })?;
    Ok(prefix.join("bin"))
}

/// Calls `install` with a folder for `package`, unless an earlier call succeeded, and returns that folder.
fn once(package: &str, install: impl FnOnce(&Path) -> Result<String>) -> Result<PathBuf> {
    let prefix = target().join("tools/link").join(package.replace(['/', '='], "-"));
    if !prefix.join(".installed").exists() {
        fs::create_dir_all(&prefix)?;
        install(&prefix)?;
        fs::write(prefix.join(".installed"), "")?;
    }
    Ok(prefix)
}

fn environment_of(command: &Command) -> Environment {
    command.get_envs().filter_map(|(name, value)| Some((name.into(), value?.into()))).collect()
}

fn set(environment: &mut Environment, values: &[(&str, &str)]) {
    environment.extend(values.iter().map(|&(name, value)| (name.into(), value.into())));
}

fn with_path(mut environment: Environment, first: &[PathBuf]) -> Result<Environment> {
    let inherited = env::var_os("PATH").unwrap_or_default();
    environment.insert("PATH".into(), env::join_paths(first.iter().cloned().chain(env::split_paths(&inherited)))?);
    Ok(environment)
}

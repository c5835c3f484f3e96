//! Lints and tests for C#. The checks are a program in `tests/dotnet`, which calls the .NET SDK's compiler.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use crdsmith_engine::{Dotnet, Language};

use super::Suite;
use crate::convert::runners;
use crate::corpus::Corpus;
use crate::shell::{Run, cargo, command, install_from_conda, on_path, target};

pub const SUITE: Suite = Suite { name: "dotnet", lint, test, converted: &runners::DOTNET, corpus };

const SDK: &str = "dotnet-sdk=8.0.408";

/// The catalog is compiled in this many parts, each of which is a check.
const CATALOG_PARTS: usize = 10;

fn language() -> Language {
    Language::Dotnet(Dotnet::default())
}

fn home() -> PathBuf {
    target().join("dotnet")
}

/// The `dotnet` on the path, or else conda-forge's, which is installed on first use.
fn install() -> Result<PathBuf> {
    if let Some(found) = on_path("dotnet") {
        return Ok(found);
    }
    let prefix = home().join("sdk");
    install_from_conda(&[SDK], &prefix)?;
    Ok(prefix.join("lib/dotnet/dotnet"))
}

/// A `dotnet` command that sends no telemetry, leaves no build server running, and writes only in the build folder.
pub fn dotnet() -> Result<Command> {
    let mut dotnet = command(install()?);
    for switch in [
        "DOTNET_CLI_TELEMETRY_OPTOUT",
        "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE",
        "DOTNET_CLI_DO_NOT_USE_MSBUILD_SERVER",
        "DOTNET_NOLOGO",
        "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT",
        "MSBUILDDISABLENODEREUSE",
    ] {
        dotnet.env(switch, "1");
    }
    for switch in ["DOTNET_GENERATE_ASPNET_CERTIFICATE", "DOTNET_ADD_GLOBAL_TOOLS_TO_PATH", "UseSharedCompilation"] {
        dotnet.env(switch, "false");
    }
    dotnet.env("DOTNET_LTTNG", "0").env("DOTNET_CLI_HOME", home()).env("CRDSMITH_DOTNET_BUILD", home().join("build"));
    Ok(dotnet)
}

/// Builds the checks and the stand-in for Pulumi's packages, with the analyzers on and warnings as errors.
fn build() -> Result<()> {
    dotnet()?.args(["build", "tests/dotnet/Checks", "--verbosity", "quiet"]).verdict().map(drop)
}

fn lint() -> Result<()> {
    dotnet()?.args(["format", "whitespace", "tests/dotnet", "--folder", "--verify-no-changes"]).run()?;
    build()
}

fn prepare() -> Result<()> {
    cargo(&["build", "--locked", "--quiet", "--workspace", "--example", "yaml_to_json"]).run()?;
    build()
}

fn checks(task: &str) -> Result<Command> {
    let mut checks = dotnet()?;
    checks.env("YAML_TO_JSON", target().join("debug/examples/yaml_to_json"));
    checks.arg(home().join("build/bin/Checks/debug/Checks.dll")).arg(task);
    Ok(checks)
}

/// A task of the checks that needs no CRD as JSON.
pub fn built_checks(task: &str) -> Result<Command> {
    static IS_BUILT: AtomicBool = AtomicBool::new(false);
    if !IS_BUILT.swap(true, Ordering::Relaxed) {
        build()?;
    }
    checks(task)
}

fn test() -> Result<()> {
    prepare()?;
    checks("fixtures")?.run()
}

fn corpus(corpus: &Corpus) -> Result<()> {
    let prepared = std::cell::Cell::new(false);
    let run = |task: &str, arguments: &[&Path]| {
        if !prepared.get() {
            prepare()?;
            prepared.set(true);
        }
        checks(task)?.args(arguments).verdict()
    };
    corpus.surfaces("dotnet", &language());
    for sample in corpus.samples() {
        corpus.check(&format!("dotnet/compile/{}", sample.name), || {
            run("sample", &[&corpus.generate("dotnet", &language(), sample)?, &sample.crds])
        });
    }
    for sample in corpus.samples() {
        corpus.check(&format!("dotnet/strict/compile/{}", sample.name), || {
            run("strict-sample", &[&corpus.generate_strict("dotnet", &language(), sample)?, &sample.crds])
        });
    }
    corpus.check("dotnet/compile/built-in", || {
        run("whole", &[&corpus.generate("dotnet", &language(), &corpus.built_in())?])
    });
    for part in 0..CATALOG_PARTS {
        corpus.check(&format!("dotnet/catalog/{part}"), || {
            let sdk = corpus.generate("dotnet", &language(), &corpus.catalog()?)?;
            run("part", &[&sdk, part.to_string().as_ref(), CATALOG_PARTS.to_string().as_ref()])
        });
    }
    Ok(())
}

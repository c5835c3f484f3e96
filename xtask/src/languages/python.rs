//! Lints and tests for Python.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use crdsmith_engine::{Language, Python};

use super::Suite;
use crate::convert::runners;
use crate::corpus::{Checker, Corpus, Sample, usage};
use crate::e2e;
use crate::shell::{Run, command, install_once, root, target};

pub const SUITE: Suite = Suite { name: "python", lint, test, converted: &runners::PYTHON, corpus };

const CHECKER: Checker = Checker { language: "python", start: command, flags: &[] };
const TEMPLATES: &str = "crates/crdsmith-python/src/templates";
pub const SETTINGS: &str = "tests/python/pyproject.toml";
/// The npm package holds the whole program, whereas the PyPI package downloads the program when run.
const PYRIGHT: &str = "pyright@1.1.414";
/// A quarter of what crd2pulumi writes for the operators.
const MAX_MEGABYTES: f64 = 50.0;

pub fn form() -> Language {
    Language::Python(Python::default())
}

fn tools() -> PathBuf {
    target().join("python")
}

pub fn install() -> Result<()> {
    let requirements = root().join("tests/python/requirements.txt");
    install_once(&requirements, &tools().join("venv/.installed"), || {
        command("python3").args(["-m", "venv", "--clear"]).arg(tools().join("venv")).run()?;
        // Most of the Kubernetes SDK is never imported, so compiling it would be wasted.
        let pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile", "-r"];
        python().args(pip).arg(&requirements).run()
    })?;
    install_once(&root().join(file!()), &tools().join("node_modules/.installed"), || {
        let npm = ["install", "--silent", "--ignore-scripts", "--no-audit", "--no-fund", PYRIGHT, "--prefix"];
        command("npm").args(npm).arg(tools()).run()
    })
}

/// The folder of the `python` that has Pulumi's packages.
pub fn programs() -> PathBuf {
    tools().join("venv/bin")
}

/// Lets a folder's `main.py` import the package in `sdk/`.
pub fn build_program(folder: &Path) -> Result<()> {
    install()?;
    command("ln").args(["-sfn", "sdk/pulumi_crds"]).arg(folder.join("pulumi_crds")).run()
}

pub fn python() -> Command {
    let mut python = command(programs().join("python"));
    python.env("PYRIGHT", tools().join("node_modules/.bin/pyright"));
    python.env("PYTHONPYCACHEPREFIX", tools().join("bytecode")).env_remove("PYTHONDONTWRITEBYTECODE");
    python.env("MYPY_CACHE_DIR", tools().join("mypy")).env("RUFF_NO_CACHE", "true");
    python
}

pub fn ruff(folders: &[&str]) -> Result<()> {
    install()?;
    let ruff =
        |task: &[&str]| python().args(["-m", "ruff"]).args(task).args(["--config", SETTINGS]).args(folders).run();
    ruff(&["check"])?;
    ruff(&["format", "--check"])
}

pub fn mypy() -> Result<Command> {
    install()?;
    let mut mypy = python();
    mypy.args(["-m", "mypy", "--config-file", SETTINGS]);
    Ok(mypy)
}

fn lint() -> Result<()> {
    ruff(&[TEMPLATES, "tests/python", e2e::SOURCES, runners::DRIVERS])?;
    mypy()?.arg(TEMPLATES).run()
}

fn test() -> Result<()> {
    install()?;
    python().args(["-m", "pytest", "tests/python"]).run()
}

fn corpus(corpus: &Corpus) -> Result<()> {
    install()?;
    let generate = |sample: &Sample| corpus.generate("python", &form(), sample);
    let script =
        |task: &str, sample: &Sample| python().arg("tests/python/corpus.py").arg(task).arg(generate(sample)?).verdict();
    corpus.round_trips(&CHECKER, "python", &form(), corpus.samples().chain([&corpus.built_in()]));
    corpus.strict_round_trips(&CHECKER, &form());
    corpus.surfaces("python", &form());
    for checker in ["mypy", "pyright"] {
        for sample in corpus.samples().chain([&corpus.built_in()]) {
            corpus.check(&format!("python/{checker}/{}", sample.name), || script(checker, sample));
        }
    }
    corpus.check("python/catalog", || script("import", &corpus.catalog()?));
    corpus.check("python/import/built-in", || script("import", &corpus.built_in()));
    corpus.check("python/cost", || {
        usage::python_start(&generate(corpus.prometheus()?)?, python, &tools().join("bytecode"))
    });
    corpus.size("python", &form(), MAX_MEGABYTES);
    Ok(())
}

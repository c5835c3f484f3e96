//! Lints and tests for Go.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use crdsmith_engine::{Go, Language, Output, Package};
use walkdir::WalkDir;

use super::Suite;
use crate::convert::runners;
use crate::corpus::{Checker, Corpus, Sample, usage};
use crate::shell::{Run, command, root, target};
use crate::{e2e, regen};

pub const SUITE: Suite = Suite { name: "go", lint, test, converted: &runners::GO, corpus };

/// Without optimisation and debugging information, the compiler accepts the same programs in far less time.
const GOFLAGS: &str = r#"-buildvcs=false "-gcflags=all=-N -l -dwarf=false""#;
const CHECKER: Checker = Checker { language: "go", start: with_go, flags: &["--only-used"] };
/// The module that the checker puts an SDK in.
pub const MODULE: &str = "example.com/sdk";
const TEMPLATES: &str = "crates/crdsmith-go/src/templates";
/// The catalog is compiled in this many parts, each of which is a check.
const CATALOG_PARTS: usize = 16;
/// A quarter of what crd2pulumi writes for the operators.
const MAX_MEGABYTES: f64 = 87.0;

pub fn form() -> Language {
    imported_as(MODULE.into())
}

/// For an SDK in the folder `sdk` of the module.
pub fn form_in_subfolder() -> Language {
    imported_as(format!("{MODULE}/sdk"))
}

fn imported_as(import_path: String) -> Language {
    let mut options = Go::default();
    options.import_path = Some(import_path);
    Language::Go(options)
}

/// A command with the environment for Go. `program` is `go` itself, or a program that starts `go`.
pub fn with_go(program: impl AsRef<OsStr>) -> Command {
    let mut command = command(program);
    command.env("GOFLAGS", GOFLAGS).env("GOGC", "400").env("GOWORK", "off");
    command
}

/// The templates compile only as parts of an SDK, so `go vet` runs in the tests and only formatting is checked here.
fn lint() -> Result<()> {
    ensure_formatted(&root().join(TEMPLATES))?;
    ensure_formatted(&root().join(e2e::SOURCES))?;
    ensure_formatted(&root().join("tests/link/go"))?;
    ensure_formatted(&root().join(runners::DRIVERS))?;
    ensure_formatted(&root().join("tests/go"))
}

pub fn ensure_formatted(folder: &Path) -> Result<()> {
    let file = command("gofmt").arg("-l").arg(folder).verdict()?;
    ensure!(file.is_empty(), "gofmt would change {file}");
    Ok(())
}

fn test() -> Result<()> {
    let mut go = with_go("go");
    go.current_dir(root().join("tests/go")).env("CRDSMITH_WORK", target().join("go-tests"));
    go.args(["test", "-count=1", "-vet=off", "-timeout=30m", "-v", "."]).run()
}

/// Builds `main` from a folder's `main.go`.
pub fn build_program(folder: &Path) -> Result<()> {
    make_module(folder)?;
    with_go("go").current_dir(folder).args(["build", "-o", "main", "."]).run()
}

fn corpus(corpus: &Corpus) -> Result<()> {
    corpus.round_trips(&CHECKER, "go", &form(), corpus.samples().chain([&corpus.built_in()]));
    corpus.strict_round_trips(&CHECKER, &form());
    for sample in corpus.samples().chain([&corpus.built_in()]) {
        corpus.check(&format!("go/vet/{}", sample.name), || {
            let sdk = as_module(corpus, sample)?;
            ensure_formatted(&sdk)?;
            with_go("go").current_dir(sdk).args(["vet", "./..."]).verdict()?;
            Ok("gofmt and go vet print nothing".into())
        });
    }
    corpus.surfaces("go", &form());
    corpus.size("go", &form(), MAX_MEGABYTES);
    corpus.check("go/cost", || usage::go_build(|share| fresh_build(corpus, share)));
    corpus.check("schema/bind", || bind(corpus));
    for part in 0..CATALOG_PARTS {
        corpus.check(&format!("go/catalog/{:02}", part + 1), || catalog(corpus, part));
    }
    Ok(())
}

/// Loads each sample's Pulumi schema, with and without `--strict`, with Pulumi's own schema loader, a Go library.
fn bind(corpus: &Corpus) -> Result<String> {
    let awkward = ["fixtures/hostile.crd.yaml", "fixtures/orders.crd.yaml", "tests/go/awkward.crd.yaml"];
    let sources = corpus.samples().map(|sample| sample.crds.clone()).chain([corpus.built_in().crds]);
    let mut packages = Vec::new();
    for source in sources.chain(awkward.map(|file| root().join(file))) {
        for strict in [false, true] {
            let mut package = Package::new([&source]);
            package.strict = strict;
            package.schema_path = Some(target().join(format!("corpus/schemas/{}.json", packages.len())));
            packages.push(package);
        }
    }
    regen::generate(&packages)?;
    let mut go = with_go("go");
    go.current_dir(root().join("tests/go/binder")).args(["run", "."]);
    go.args(packages.iter().filter_map(|package| package.schema_path.as_ref())).verdict()
}

/// A sample's SDK, in a module with the tests' requirements.
fn as_module(corpus: &Corpus, sample: &Sample) -> Result<PathBuf> {
    let sdk = corpus.generate("go", &form(), sample)?;
    make_module(&sdk)?;
    Ok(sdk)
}

pub fn make_module(sdk: &Path) -> Result<()> {
    for file in ["go.mod", "go.sum"] {
        let text = fs::read_to_string(root().join("tests/go").join(file))?;
        fs::write(sdk.join(file), text.replacen("example.com/infra", MODULE, 1))?;
    }
    Ok(())
}

/// Builds Prometheus's SDK with the compiler's usual settings, in a new folder, so that Go's cache does not hold it.
fn fresh_build(corpus: &Corpus, share: bool) -> Result<Command> {
    let sdk = tempfile::Builder::new().prefix("go-cost").tempdir_in(target())?.keep();
    let mut package = Package::new([&corpus.prometheus()?.crds]);
    package.share = share;
    package.outputs.push(Output::new(&sdk, form()));
    regen::generate(&[package])?;
    usual_build(&sdk, "./kubernetes/monitoring/...")
}

/// Builds the dependencies of an SDK, and returns the command that builds `packages` with the compiler's usual settings.
pub fn usual_build(sdk: &Path, packages: &str) -> Result<Command> {
    make_module(sdk)?;
    with_go("go").current_dir(sdk).args(["build", "./kubernetes", "./kubernetes/meta/v1"]).verdict()?;
    let mut go = with_go("go");
    go.env_remove("GOGC").current_dir(sdk).args(["build", &format!("-gcflags={MODULE}/...="), packages]);
    Ok(go)
}

fn catalog(corpus: &Corpus, part: usize) -> Result<String> {
    let sdk = as_module(corpus, &corpus.catalog()?)?;
    let mut packages = Vec::new();
    for entry in WalkDir::new(sdk.join("kubernetes")).min_depth(2).max_depth(2).sort_by_file_name() {
        packages.push(entry?.into_path());
    }
    let packages: Vec<_> = packages.into_iter().skip(part).step_by(CATALOG_PARTS).collect();
    with_go("go").current_dir(sdk).arg("build").args(&packages).verdict()?;
    Ok(format!("{} packages build", packages.len()))
}

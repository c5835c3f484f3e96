//! The long checks, which run on real CRDs. They use the corpus's own checkers, which are independent of crdsmith.

pub mod api_server;
mod cluster;
mod incremental;
mod openapi;
mod refused_crds;
mod rules;
pub mod usage;
pub mod validate;
mod watch;

use std::cell::Cell;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use crdsmith_benches::read_tree;
use crdsmith_engine::{Language, Output, Package};

use crate::languages::SUITES;
use crate::regen;
use crate::shell::{Run, command, root, target};

/// Lists the example objects that a language cannot represent, which the round trips skip.
const EXCUSED: &str = "acceptance/excused.tsv";

pub fn run(dir: &Path, only: Vec<String>) -> Result<()> {
    let corpus = Corpus::open(dir, only)?;
    corpus.check("engine/incremental", || incremental::check(&corpus.catalog()?.crds));
    corpus.check("engine/watch", || watch::check(&corpus.catalog()?.crds));
    corpus.check("engine/diff", || openapi::nothing_differs(&corpus.catalog()?.crds));
    corpus.check("engine/openapi3", || openapi::same_kinds(&corpus.dir.join("corpus/openapi")));
    corpus.check("sources/cluster", || cluster::check(&corpus.catalog()?.crds));
    corpus.check("validate/verdicts", || validate::verdicts(&corpus));
    corpus.check("validate/catalog", || refused_crds::catalog(&corpus));
    corpus.check("validate/rules", || rules::share(&corpus));
    // A language's suite installs its tools before its first check, even if `--only` leaves out all of its checks.
    let needs_no_language =
        |part: &String| ["engine/", "sources/", "validate/", "convert/"].iter().any(|area| part.starts_with(area));
    if corpus.only.is_empty() || !corpus.only.iter().all(needs_no_language) {
        SUITES.iter().try_for_each(|suite| (suite.corpus)(&corpus))?;
    }
    crate::convert::corpus(&corpus);
    let (passed, failed) = (corpus.passed.get(), corpus.failed.get());
    println!("{passed} passed, {failed} failed");
    ensure!(failed == 0 && passed > 0, "the corpus does not pass");
    Ok(())
}

pub struct Corpus {
    pub dir: PathBuf,
    pub cases: Vec<Sample>,
    pub operators: Vec<Sample>,
    only: Vec<String>,
    passed: Cell<usize>,
    failed: Cell<usize>,
}

/// The CRDs of one package, and example objects of those CRDs.
pub struct Sample {
    pub name: String,
    pub crds: PathBuf,
    pub examples: PathBuf,
}

/// How to run the checker `roundtrip-<language>`.
pub struct Checker {
    pub language: &'static str,
    /// Makes the command from the checker's path.
    pub start: fn(PathBuf) -> Command,
    /// Flags in addition to those that every checker gets, such as `--only-used`.
    pub flags: &'static [&'static str],
}

impl Corpus {
    pub fn open(dir: &Path, only: Vec<String>) -> Result<Self> {
        let dir = dir.canonicalize().with_context(|| format!("cannot open {}", dir.display()))?;
        let dir = dir.ancestors().take(2).find(|folder| folder.join("acceptance").is_dir());
        let dir = dir.context("name the folder that holds acceptance/, cases/, corpus/ and seeds/")?.to_owned();
        let (cases, operators) = (dir.join("cases"), dir.join("corpus/operators"));
        let case = |file: String| {
            let name = file.strip_suffix(".crd.yaml")?.to_owned();
            Some(Sample { crds: cases.join(&file), examples: cases.join(format!("{name}.example.yaml")), name })
        };
        let operator = |name: String| {
            let folder = operators.join(&name);
            Sample { crds: folder.join("crds"), examples: folder.join("examples"), name }
        };
        Ok(Self {
            cases: names_in(&cases)?.into_iter().filter_map(case).collect(),
            operators: names_in(&operators)?.into_iter().map(operator).collect(),
            dir,
            only,
            passed: Cell::new(0),
            failed: Cell::new(0),
        })
    }

    /// Runs one check, unless `--only` leaves it out, and prints the result.
    pub fn check(&self, name: &str, check: impl FnOnce() -> Result<String>) {
        if self.only.is_empty() || self.only.iter().any(|part| name.contains(part)) {
            let started = Instant::now();
            let (count, word, text) = match check() {
                Ok(verdict) => (&self.passed, "ok  ", verdict),
                Err(error) => (&self.failed, "FAIL", format!("{error:#}")),
            };
            count.set(count.get() + 1);
            println!("{word} {name} ({:.0?}): {text}", started.elapsed());
        }
    }

    /// The cases, then the operators.
    pub fn samples(&self) -> impl Iterator<Item = &Sample> {
        self.cases.iter().chain(&self.operators)
    }

    /// The whole catalog, unpacked on first use. It has no examples.
    pub fn catalog(&self) -> Result<Sample> {
        let crds = target().join("corpus/catalog");
        if !crds.exists() {
            fs::create_dir_all(target().join("corpus"))?;
            let unpacked = tempfile::tempdir_in(target().join("corpus"))?;
            command("tar")
                .arg("-xf")
                .arg(self.dir.join("corpus/catalog.tar.xz"))
                .arg("-C")
                .arg(unpacked.path())
                .run()?;
            fs::rename(unpacked.path(), &crds)?;
        }
        Ok(Sample { name: "catalog".into(), crds, examples: PathBuf::new() })
    }

    /// The large operator on which the cost of using an SDK is measured.
    pub fn prometheus(&self) -> Result<&Sample> {
        self.operators
            .iter()
            .find(|sample| sample.name.starts_with("prometheus"))
            .context("the corpus lacks Prometheus")
    }

    /// The OpenAPI documents of several releases of Kubernetes, as one package.
    pub fn built_in(&self) -> Sample {
        let crds = self.dir.join("corpus/openapi/*.swagger.json");
        Sample { name: "built-in".into(), crds, examples: root().join("fixtures/built-in.example.yaml") }
    }

    /// Generates a sample's SDK in the build folder, and returns its path.
    pub fn generate(&self, form: &str, language: &Language, sample: &Sample) -> Result<PathBuf> {
        self.generate_with(false, form, language, sample)
    }

    /// Like [`Corpus::generate`], with `--strict`.
    pub fn generate_strict(&self, form: &str, language: &Language, sample: &Sample) -> Result<PathBuf> {
        self.generate_with(true, &format!("{form}-strict"), language, sample)
    }

    fn generate_with(&self, strict: bool, form: &str, language: &Language, sample: &Sample) -> Result<PathBuf> {
        let sdk = target().join("corpus").join(form).join(&sample.name);
        let mut package = Package::new([&sample.crds]);
        package.strict = strict;
        package.outputs.push(Output::new(&sdk, language.clone()));
        regen::generate(&[package])?;
        Ok(sdk)
    }

    /// Sends each sample's objects through its SDK.
    pub fn round_trips<'s>(
        &self,
        checker: &Checker,
        form: &str,
        language: &Language,
        samples: impl IntoIterator<Item = &'s Sample>,
    ) {
        for sample in samples {
            self.check(&format!("{form}/roundtrip/{}", sample.name), || {
                let sdk = self.generate(form, language, sample)?;
                self.round_trip(checker, &sdk, sample, &self.dir.join(EXCUSED))
            });
        }
    }

    /// Like [`Corpus::round_trips`], for every sample and with `--strict`. Examples that are skipped only for lack of
    /// that flag must now pass.
    pub fn strict_round_trips(&self, checker: &Checker, language: &Language) {
        for sample in self.samples() {
            self.check(&format!("{}/strict/roundtrip/{}", checker.language, sample.name), || {
                let sdk = self.generate_strict(checker.language, language, sample)?;
                let (all, excused) = (fs::read_to_string(self.dir.join(EXCUSED))?, target().join("corpus/excused.tsv"));
                fs::write(
                    &excused,
                    all.split_inclusive('\n').filter(|line| !line.contains("--strict")).collect::<String>(),
                )?;
                self.round_trip(checker, &sdk, sample, &excused)
            });
        }
    }

    fn round_trip(&self, checker: &Checker, sdk: &Path, sample: &Sample, excused: &Path) -> Result<String> {
        let mut run = (checker.start)(self.dir.join(format!("acceptance/roundtrip-{}", checker.language)));
        run.arg(sdk).arg(&sample.examples).args(checker.flags);
        if sample.crds.exists() {
            run.arg("--skip").arg(excused).arg("--crds").arg(&sample.crds);
        }
        run.verdict()
    }

    /// Checks the total size of the operators' SDKs, with one package for each operator.
    pub fn size(&self, name: &str, language: &Language, max_megabytes: f64) {
        self.check(&format!("{name}/size"), || {
            let mut bytes = 0;
            for sample in &self.operators {
                let sdk = self.generate(&format!("{name}-size"), language, sample)?;
                bytes += read_tree(&sdk)?.iter().map(|(_, content)| content.len()).sum::<usize>();
            }
            let megabytes = bytes as f64 / 1e6;
            let verdict = format!("the operators take {megabytes:.1} MB");
            ensure!(megabytes <= max_megabytes, verdict);
            Ok(verdict)
        });
    }

    /// Checks that each operator's SDK has every name and type that crd2pulumi generates for that operator.
    pub fn surfaces(&self, name: &str, language: &Language) {
        let checker = self.dir.join("acceptance/surface-check");
        for sample in &self.operators {
            self.check(&format!("{name}/surface/{}", sample.name), || {
                let sdk = self.generate(name, language, sample)?;
                command("python3").arg(&checker).arg(name).arg(sdk).arg(&sample.name).verdict()
            });
        }
    }
}

/// The sorted names of a folder's entries.
pub fn names_in(folder: &Path) -> Result<Vec<String>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut names: Vec<_> = entries.flatten().filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    Ok(names)
}

//! Converts manifests, compiles and runs the programs under Pulumi's mocks, and compares what they send.
//!
//! Each job has a folder with an SDK and one program for all of its objects. A language's [`Runner`] compiles the
//! programs of several jobs at once, and writes what each program sent to `sent.json` in the job's folder.

mod compare;
pub mod runners;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use crdsmith_engine::convert::Conversion;
use crdsmith_engine::manifests::Definitions;
use crdsmith_engine::{Language, Output, Package, registry};

use crate::corpus::Corpus;
use crate::regen;
use crate::shell::{root, target};

const FIXTURE_CRDS: [&str; 3] = ["fixtures/cases/*.crd.yaml", "fixtures/hostile.crd.yaml", "fixtures/orders.crd.yaml"];
const FIXTURE_OBJECTS: [&str; 2] = ["fixtures/cases/*.example.yaml", "fixtures/convert"];
/// Each job is a folder and a package in some language, so its name is an identifier. The strict job also imports.
const JOBS: [(&str, bool); 2] = [("plain", false), ("strict", true)];

/// How to try the programs of one language.
pub struct Runner {
    /// The language's key.
    pub name: &'static str,
    /// The options of a job's SDK, from the job's name.
    pub language: fn(&str) -> Language,
    /// The path of a job's program in its folder, from the job's name.
    pub program: fn(&str) -> String,
    /// Compiles and runs the programs of these jobs, whose folders are in the given folder.
    pub run: fn(&Path, &[&str]) -> Result<()>,
    /// How many of the fixtures' objects do not fit their classes, without and with `strict`.
    pub untyped_fixtures: [usize; 2],
}

/// The cases, the hostile fixture and some built-in Kinds.
pub fn test(runner: &Runner) -> Result<()> {
    let in_root = |globs: &[&str]| globs.iter().map(|glob| root().join(glob)).collect::<Vec<_>>();
    let mut package = Package::new(in_root(&FIXTURE_CRDS));
    if runner.name == "go" {
        merge_modules(&mut package)?;
    }
    let manifests = Package::new(in_root(&FIXTURE_OBJECTS));
    println!("{}", check(runner, "fixtures", &package, &manifests, runner.untyped_fixtures)?);
    Ok(())
}

/// The operators' examples, built-in Kinds with generated classes, and CRDs as objects. None may lose its types.
pub fn corpus(corpus: &Corpus) {
    for runner in runners::ALL {
        for sample in corpus.operators.iter().chain([&corpus.built_in()]) {
            corpus.check(&format!("convert/{}/{}", runner.name, sample.name), || {
                let (mut package, manifests) = (Package::new([&sample.crds]), Package::new([&sample.examples]));
                // Compiling the Kinds that have no example would take most of the time.
                let kinds = regen::engine().read_manifests(&manifests)?.kinds();
                package.include = kinds.iter().map(ToString::to_string).collect();
                package.patch = false;
                check(runner, &sample.name, &package, &manifests, [0, 0])
            });
        }
        // A chart holds CRDs, which are far larger than any other object.
        corpus.check(&format!("convert/{}/crds", runner.name), || {
            let manifests = Package::new([&corpus.prometheus()?.crds]);
            check(runner, "crds", &Package::new([root().join("fixtures/widgets.crd.yaml")]), &manifests, [0, 0])
        });
    }
}

/// Go takes seconds to compile any package, so the groups whose Kinds no other group has share one module.
fn merge_modules(package: &mut Package) -> Result<()> {
    let mut groups_by_kind = BTreeMap::<_, Vec<_>>::new();
    for listed in regen::engine().list(package)?.definitions {
        package.modules.insert(listed.group.clone(), "merged".into());
        groups_by_kind.entry((listed.version, listed.kind.to_lowercase())).or_default().push(listed.group);
    }
    // Of the groups that share a Kind, the last can stay.
    for group in groups_by_kind.values().flat_map(|groups| groups.iter().filter(|&group| Some(group) != groups.last()))
    {
        package.modules.remove(group);
    }
    Ok(())
}

fn check(runner: &Runner, sample: &str, package: &Package, manifests: &Package, untyped: [usize; 2]) -> Result<String> {
    // The folder stays, so that Go can reuse its builds.
    let work = target().join("convert").join(runner.name).join(sample);
    for ((job, strict), untyped) in JOBS.into_iter().zip(untyped) {
        let mut package = package.clone();
        (package.strict, package.list) = (strict, false);
        package.patch &= !strict;
        package.outputs.push(Output::new(work.join(job).join("sdk"), (runner.language)(job)));
        regen::generate(std::slice::from_ref(&package))?;
        write_program(runner, package, manifests, work.join(job).join((runner.program)(job)), untyped)?;
        fs::write(work.join(job).join("sent.json"), "[]")?;
    }
    (runner.run)(&work, &JOBS.map(|(job, _)| job))?;

    let mut engine = regen::engine();
    let objects = engine.read_manifests(manifests)?;
    let definitions = engine.whole_definitions(&Definitions::of_package(package.clone()), &objects.kinds())?;
    for (job, imports) in JOBS {
        let sent: Vec<_> = serde_json::from_slice(&fs::read(work.join(job).join("sent.json"))?)?;
        compare::compare(runner.name, &objects.objects, &definitions.found, sent, imports).context(job)?;
    }
    Ok(format!("{} objects arrive unchanged, with and without strict", objects.objects.len()))
}

fn write_program(runner: &Runner, package: Package, manifests: &Package, file: PathBuf, untyped: usize) -> Result<()> {
    let language = registry::languages().find(|language| language.key == runner.name).context("no such language")?;
    let conversion = Conversion { language, file: Some(file.clone()), imports_objects: package.strict };
    let converted = regen::engine().convert(manifests, &Definitions::of_package(package), &conversion)?;
    let program = converted.program.with_context(|| converted.report.to_string())?;
    fs::create_dir_all(file.parent().unwrap_or(&file))?;
    fs::write(file, program)?;

    let warnings = converted.report.diagnostics.iter().filter(|it| it.code.as_str() == "kept-untyped");
    let warnings: Vec<_> = warnings.map(ToString::to_string).collect();
    ensure!(
        warnings.len() == untyped,
        "{} objects are untyped, not {untyped}:\n{}",
        warnings.len(),
        warnings.join("\n")
    );
    Ok(())
}

//! Builds Pulumi's engine and provider, and a program in each language, for the tests against a real API server.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use crdsmith_engine::convert::Conversion;
use crdsmith_engine::manifests::Definitions;
use crdsmith_engine::{Language, Output, Package, registry};

use crate::languages::{go, nodejs, python};
use crate::shell::{Run, build_binary, cargo, command, root, target};
use crate::{regen, tools};

/// The sources of the programs.
pub const SOURCES: &str = "tests/e2e";
/// The prefix of these tests' names. `cargo xtask test` skips them.
pub const TESTS: &str = "e2e::";

const CRD: &str = "machines.crd.yaml";
const ENGINE: (&str, &str) = ("github.com/pulumi/pulumi/pkg/v3/cmd/pulumi", "v3.277.0");
const PROVIDER: (&str, &str) =
    ("github.com/pulumi/pulumi-kubernetes/provider/v4/pkg/provider", "v4.0.0-20260115033456-f47bc2d6f199");

/// A language's name, the file of its test program, its options, and the function that builds the program in a folder
/// that holds that file and `sdk/`.
type Program = (&'static str, &'static str, fn() -> Language, fn(&Path) -> Result<()>);

pub const PROGRAMS: [Program; 3] = [
    ("nodejs", "main.ts", || nodejs::form(false), nodejs::build_program),
    ("python", "main.py", python::form, python::build_program),
    ("go", "main.go", go::form_in_subfolder, go::build_program),
];

pub fn run(only: Option<&str>, only_converted: bool) -> Result<()> {
    let built = target().join("e2e");
    let mut path = vec![pulumi(&built)?, python::programs()];
    path.extend(env::split_paths(&tools::path()?));
    fs::copy(root().join(SOURCES).join(CRD), built.join(CRD))?;

    for (name, file, language, build) in
        PROGRAMS.into_iter().filter(|(name, ..)| only.is_none_or(|chosen| chosen == *name))
    {
        build_converted(&built.join(name).join("converted"), (name, file, language, build))?;
        if only_converted {
            continue;
        }
        let plain = Package::new([built.join(CRD)]);
        let mut flagged = plain.clone();
        (flagged.provider_version, flagged.alias_packages) = (Some("4.23.0".into()), vec!["machines".into()]);
        for (sdk, mut package) in [("plain", plain), ("flagged", flagged)] {
            let folder = built.join(name).join(sdk);
            package.outputs.push(Output::new(folder.join("sdk"), language()));
            regen::generate(&[package])?;
            fs::copy(root().join(SOURCES).join(file), folder.join(file))?;
            build(&folder)?;
        }
    }
    if !only_converted && only.is_none_or(|chosen| chosen == "nodejs") {
        follow_tutorial(&built.join("tutorial"))?;
    }
    let language = only.unwrap_or_default();
    let filter = if only_converted { format!("{language}_converted") } else { format!("{TESTS}{language}") };
    let mut tests = cargo(&["test", "--locked", "--workspace", "--test", "monorepo", "--", "--ignored", &filter]);
    tests.env("PATH", env::join_paths(path)?).env("CRDSMITH_E2E", built).run()
}

/// Runs the tutorial's commands in an empty folder, up to the step that needs a cluster.
fn follow_tutorial(folder: &Path) -> Result<()> {
    build_binary()?;
    // Outside the checkout, neither this repository's `.gitignore` nor its `node_modules` can affect the commands.
    let outside = tempfile::tempdir()?;
    command("node").args(["tests/nodejs/manual/follow.mjs", "docs/tutorial.md"]).arg(outside.path()).run()?;
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    command("mv").arg(outside.path()).arg(folder).run()?;
    fs::copy(root().join(SOURCES).join("tutorial.mjs"), folder.join("tutorial.mjs"))?;
    Ok(())
}

/// Converts two manifests for an SDK that has its CRDs, and builds the programs with the driver that deploys them.
fn build_converted(folder: &Path, (name, file, language, build): Program) -> Result<()> {
    let sources = root().join(SOURCES).join("converted");
    let mut package = Package::new([root().join(SOURCES).join(CRD), root().join("fixtures/widgets.crd.yaml")]);
    package.with_crds = true;
    package.outputs.push(Output::new(folder.join("sdk"), language()));
    regen::generate(std::slice::from_ref(&package))?;
    fs::copy(sources.join(file), folder.join(file))?;

    let language = registry::languages().find(|language| language.key == name).context("no such language")?;
    for (program, imports_objects) in [("install", false), ("adopt", true)] {
        let path = folder.join(file.replace("main", program));
        let manifests = Package::new([sources.join(format!("{program}.yaml"))]);
        let conversion = Conversion { language, file: Some(path.clone()), imports_objects };
        let converted = regen::engine().convert(&manifests, &Definitions::of_package(package.clone()), &conversion)?;
        let text = converted.program.with_context(|| converted.report.to_string())?;
        // Go allows one `main`, which is the driver's.
        let registered = format!("func init() {{\n\tregister({program:?}, ");
        fs::write(path, text.replace("func main() {\n\tpulumi.Run(", &registered))?;
    }
    build(folder)
}

/// A folder with the engine and the provider, built on first use. No package registry offers them as binaries.
fn pulumi(built: &Path) -> Result<PathBuf> {
    let bin = built.join(format!("pulumi-{}-{}", ENGINE.1, PROVIDER.1));
    let version_flag = format!("-ldflags=-X github.com/pulumi/pulumi/sdk/v3/go/common/version.Version={}", ENGINE.1);
    let builds =
        [("pulumi", ENGINE, vec![&*version_flag, ENGINE.0]), ("pulumi-resource-kubernetes", PROVIDER, vec!["."])];
    for (name, (package, version), arguments) in builds.into_iter().filter(|(name, ..)| !bin.join(name).exists()) {
        eprintln!("Building {name}, which takes some minutes");
        let module = tempfile::tempdir()?;
        let go = |arguments: &[&str]| go::with_go("go").current_dir(&module).args(arguments).verdict();
        go(&["mod", "init", "example.com/tool"])?;
        go(&["get", &format!("{package}@{version}")])?;
        fs::copy(root().join(SOURCES).join("provider/main.go"), module.path().join("main.go"))?;
        go(&[&["build", "-mod=mod", &format!("-o={}", bin.join(name).display())], &*arguments].concat())?;
    }
    Ok(bin)
}

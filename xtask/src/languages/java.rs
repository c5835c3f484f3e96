//! Lints and tests for Java.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use crdsmith_engine::{Java, JavaLayout, Language};
use serde_json::{Map, json};

use super::Suite;
use crate::convert::runners;
use crate::corpus::{Checker, Corpus, Sample};
use crate::shell::{Run, command, install_once, root, target};

pub const SUITE: Suite = Suite { name: "java", lint, test, converted: &runners::JAVA, corpus };

const CHECKER: Checker = Checker { language: "java", start: command, flags: &["--only-used"] };
const TEMPLATES: &str = "crates/crdsmith-java/src/templates";
const STRICT: [&str; 5] = ["--release", "11", "-proc:none", "-Xlint:all", "-Werror"];
/// Turns off the JVM's optimising compiler, which costs these short runs more time than it saves.
pub const QUICK_START: &str = "-XX:TieredStopAtLevel=1";

fn forms() -> Vec<(&'static str, Language)> {
    vec![("java", form(JavaLayout::Full)), ("java-short", form(JavaLayout::Short))]
}

fn form(layout: JavaLayout) -> Language {
    let mut options = Java::default();
    options.layout = layout;
    Language::Java(options)
}

fn maven(pom: &Path) -> Command {
    let mut maven = command("mvn");
    maven.args(["--batch-mode", "--quiet", "--file"]).arg(pom).env("MAVEN_OPTS", QUICK_START);
    maven
}

/// The class path of a profile of `tests/java/pom.xml`, fetched on first use.
pub fn libraries(profile: &str) -> Result<String> {
    let (pom, folder) = (root().join("tests/java/pom.xml"), target().join("java").join(profile));
    install_once(&pom, &folder.join("installed"), || {
        make_empty(&folder)?;
        let to = format!("-DoutputDirectory={}", folder.display());
        maven(&pom).args(["dependency:copy-dependencies", "-P", profile, &to]).run()
    })?;
    Ok(std::env::join_paths(files(&folder, "jar")?)?.display().to_string())
}

pub fn make_empty(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    Ok(fs::create_dir_all(folder)?)
}

fn files(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().collect::<Result<Vec<_>, _>>()?;
    let paths = entries.into_iter().map(walkdir::DirEntry::into_path);
    Ok(paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect())
}

fn lint() -> Result<()> {
    let checkstyle = ["com.puppycrawl.tools.checkstyle.Main", "-c", "tests/java/checkstyle.xml"];
    command("java")
        .args([QUICK_START, "-cp", &libraries("lint")?])
        .args(checkstyle)
        .args([TEMPLATES, "tests/java", "tests/link/java", runners::DRIVERS])
        .run()?;
    let mut javac = command("javac");
    javac.args(STRICT).args(["-cp", &libraries("pulumi")?, "-d"]).arg(target().join("java/templates"));
    javac.args(files(&root().join(TEMPLATES), "java")?).run()
}

fn test() -> Result<()> {
    let (pulumi, work) = (libraries("pulumi")?, target().join("java/test"));
    make_empty(&work)?;
    let generate = |sdk: &str, arguments: &[&str]| {
        let mut crdsmith = command(target().join("debug/crdsmith"));
        crdsmith.args(["--no-cache", "--javaPath"]).arg(work.join(sdk)).args(arguments).verdict()
    };
    let (widgets, hostile) = ("fixtures/widgets.crd.yaml", "fixtures/hostile.crd.yaml");
    generate("sdks/full", &["fixtures/cases/*.crd.yaml", widgets, hostile])?;
    generate("sdks/cluster", &["--javaName=cluster", "fixtures/cluster.openapi.yaml"])?;
    let edges = "tests/java/edges.crd.yaml";
    generate("sdks/short", &["--java-layout=short", "--javaName=short-names", "--provider-version=4.23.0", edges])?;
    generate(
        "sdks/orders",
        &["--strict", "--javaBasePackage=com.acme", "--java-layout=short", "fixtures/orders.crd.yaml"],
    )?;
    // Patch and List would treble the time to compile, and the `orders` SDK already covers them.
    let bare = ["--strict", "--javaBasePackage=org.acme", "--no-patch", "--no-list"];
    generate("sdks/strict", &[&bare[..], &["fixtures/cases/*.crd.yaml", hostile]].concat())?;
    let installed = ["--with-crds", "--javaName=installed", "--java-layout=short", "fixtures/installed.json"];
    generate("sdks/installed", &[&installed[..], &["--no-patch", "--no-list"]].concat())?;
    let huge = work.join("huge.json");
    fs::write(&huge, huge_crd())?;
    generate(
        "huge",
        &["--javaBasePackage=id.acme", "--no-patch", "--no-list", "--with-crds", &huge.display().to_string()],
    )?;
    generate("maven", &[widgets, "--with-crds"])?;

    let classes = work.join("classes");
    let javac = |class_path: &str, sources: &[&str]| {
        let mut javac = command("javac");
        javac.arg(format!("-J{QUICK_START}")).args(["-cp", class_path, "-d"]).arg(&classes);
        javac.arg(argument_file(&work, sources)?);
        anyhow::Ok(javac)
    };
    // Generated sources must be pure ASCII, so that they compile with any default encoding.
    javac(&pulumi, &["sdks", "huge"])?.args(STRICT).args(["-encoding", "US-ASCII", "-Xdoclint:all/protected"]).run()?;
    let mut javadoc = command("javadoc");
    javadoc.arg(format!("-J{QUICK_START}")).args(["-quiet", "-Werror", "-noindex", "-cp", &pulumi, "-d"]);
    javadoc.arg(work.join("javadoc")).arg(argument_file(&work, &["sdks/short"])?).run()?;
    let pinned = ["-Dpulumi.version=1.16.0", "-Dkubernetes.version=4.0.0", "compile"];
    maven(&work.join("maven/pom.xml")).args(pinned).run()?;

    extract_programs(&work.join("docs"))?;
    let mut convert = command(target().join("debug/crdsmith"));
    convert.args(["convert", "--no-cache", "--language=java", "fixtures/installed.example.yaml", "--out"]);
    convert.arg(work.join("docs/Converted.java")).args(&installed[..3]).args(["--crds", installed[3]]).verdict()?;
    let parts = [classes.display().to_string(), pulumi, libraries("junit")?];
    let class_path = parts.join(if cfg!(windows) { ";" } else { ":" });
    let tests = root().join("tests/java/src").display().to_string();
    javac(&class_path, &["docs", &tests])?.args(["-encoding", "UTF-8", "-proc:none"]).run()?;
    let mut junit = command("java");
    junit.args([QUICK_START, "-cp", &class_path, "org.junit.platform.console.ConsoleLauncher", "execute"]);
    junit.args(["--disable-banner", "--details=summary", "--fail-if-no-tests", "--include-classname=[A-Za-z]+Test"]);
    junit.arg("--scan-classpath").arg(classes).run()
}

/// Lists the sources in some folders in a file, since they are too many for a command line.
fn argument_file(work: &Path, folders: &[&str]) -> Result<String> {
    let mut text = String::new();
    for folder in folders {
        text.extend(
            files(&work.join(folder), "java")?.iter().map(|path| format!("{:?}\n", path.display().to_string())),
        );
    }
    fs::write(work.join("sources.txt"), text)?;
    Ok(format!("@{}", work.join("sources.txt").display()))
}

/// A CRD with more properties than fit in one Java method, and with a key and a description that are too long for a
/// string constant.
fn huge_crd() -> String {
    let mut properties: Map<_, _> = (0..8_300).map(|n| (format!("p{n}"), json!({ "type": "string" }))).collect();
    properties.insert("k".repeat(70_000), json!({ "type": "string" }));
    properties.insert("l".repeat(60_000), json!({ "type": "string", "description": "d".repeat(70_000) }));
    let schema = json!({ "type": "object", "properties": { "spec": { "type": "object", "properties": properties } } });
    let version = json!({ "name": "v1", "served": true, "storage": true, "schema": { "openAPIV3Schema": schema } });
    let names = json!({ "kind": "Huge", "plural": "huges" });
    let spec = json!({ "group": "limits.example.com", "scope": "Cluster", "names": names, "versions": [version] });
    let (api_version, metadata) = ("apiextensions.k8s.io/v1", json!({ "name": "huges.limits.example.com" }));
    json!({ "apiVersion": api_version, "kind": "CustomResourceDefinition", "metadata": metadata, "spec": spec })
        .to_string()
}

/// Saves each Java block of the manual under the name of its class.
fn extract_programs(folder: &Path) -> Result<()> {
    make_empty(folder)?;
    for block in fs::read_to_string(root().join("docs/java.md"))?.split("```java\n").skip(1) {
        let (source, _) = block.split_once("```").context("docs/java.md has a block without an end")?;
        let class = source.split_once("public class ").and_then(|(_, rest)| rest.split_whitespace().next());
        let class = class.context("docs/java.md has a Java block without a class")?;
        fs::write(folder.join(format!("{class}.java")), source)?;
    }
    Ok(())
}

fn corpus(corpus: &Corpus) -> Result<()> {
    for (name, language) in forms() {
        // The layouts differ only in the names of packages, so the short layout runs on the awkward cases alone.
        let samples = corpus.cases.iter().chain(corpus.operators.iter().filter(|_| name == "java"));
        corpus.round_trips(&CHECKER, name, &language, samples);
    }
    corpus.strict_round_trips(&CHECKER, &form(JavaLayout::Full));
    for task in ["javac", "javadoc"] {
        corpus.check(&format!("java/{task}/cases"), || compile(corpus, task, &corpus.cases));
        corpus.check(&format!("java/{task}/operators"), || compile(corpus, task, &corpus.operators));
    }
    corpus.round_trips(&CHECKER, "java", &form(JavaLayout::Full), [&corpus.built_in()]);
    corpus.check("java/javac/built-in", || compile(corpus, "javac", &[corpus.built_in()]));
    corpus.check("java/catalog", || compile(corpus, "javac", &[corpus.catalog()?]));
    Ok(())
}

/// Runs javac or javadoc over every file of the samples' SDKs, with warnings as errors.
fn compile(corpus: &Corpus, task: &str, samples: &[Sample]) -> Result<String> {
    let mut java = command("java");
    java.args(["-XX:+UseParallelGC", "-Xmx8g", "tests/java/corpus/Compile.java", task, &libraries("pulumi")?]);
    for sample in samples {
        java.arg(corpus.generate("java", &form(JavaLayout::Full), sample)?);
    }
    java.verdict()
}

//! Compiles and runs converted programs in each language. The drivers that set up the mocks are in `tests/convert`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use crdsmith_engine::{Dotnet, Go, Java, Language};

use super::Runner;
use crate::languages::{dotnet, go, java, nodejs, python};
use crate::shell::{Run, command, root};

pub const DRIVERS: &str = "tests/convert";
pub const ALL: [&Runner; 5] = [&NODEJS, &PYTHON, &GO, &DOTNET, &JAVA];

pub const NODEJS: Runner = Runner {
    name: "nodejs",
    language: |_| nodejs::form(false),
    program: |_| "index.ts".into(),
    run: run_nodejs,
    untyped_fixtures: [1, 1],
};

pub const PYTHON: Runner = Runner {
    name: "python",
    language: |job| {
        let mut options = crdsmith_engine::Python::default();
        options.name = job.into();
        Language::Python(options)
    },
    program: |job| format!("{job}_program.py"),
    run: run_python,
    untyped_fixtures: [1, 1],
};

pub const GO: Runner = Runner {
    name: "go",
    language: |job| {
        let mut options = Go::default();
        options.import_path = Some(format!("{}/{job}/sdk", go::MODULE));
        Language::Go(options)
    },
    program: |_| "_program/main.go".into(),
    run: run_go,
    untyped_fixtures: [2, 2],
};

pub const DOTNET: Runner = Runner {
    name: "dotnet",
    language: |_| Language::Dotnet(Dotnet::default()),
    program: |_| "Program.cs".into(),
    run: |work, jobs| dotnet::built_checks("convert")?.args(in_jobs(work, jobs, "")).verdict().map(drop),
    untyped_fixtures: [5, 4],
};

pub const JAVA: Runner = Runner {
    name: "java",
    language: |job| {
        let mut options = Java::default();
        options.base_package = format!("org.{job}");
        Language::Java(options)
    },
    program: |job| format!("src/main/java/{job}/App.java"),
    run: run_java,
    untyped_fixtures: [6, 5],
};

fn in_jobs(work: &Path, jobs: &[&str], path: &str) -> Vec<PathBuf> {
    jobs.iter().map(|job| work.join(job).join(path)).collect()
}

fn programs(runner: &Runner, work: &Path, jobs: &[&str]) -> Vec<PathBuf> {
    jobs.iter().map(|job| work.join(job).join((runner.program)(job))).collect()
}

fn run_nodejs(work: &Path, jobs: &[&str]) -> Result<()> {
    nodejs::install()?;
    let mut tsc = command("node");
    tsc.args(["node_modules/typescript/bin/tsc", "--strict", "--noUnusedLocals", "--skipLibCheck"]);
    tsc.args(["--target", "es2022", "--module", "commonjs", "--rootDir"])
        .arg(work)
        .arg("--outDir")
        .arg(work.join("built"));
    tsc.args(programs(&NODEJS, work, jobs)).verdict()?;
    for job in jobs {
        let mut node = command("node");
        node.arg(format!("{DRIVERS}/driver.mjs")).arg(work.join("built").join(job).join("index.js"));
        node.arg(work.join(job).join("sent.json")).verdict()?;
    }
    Ok(())
}

fn run_python(work: &Path, jobs: &[&str]) -> Result<()> {
    let programs = programs(&PYTHON, work, jobs);
    python::mypy()?
        .env("MYPYPATH", std::env::join_paths(in_jobs(work, jobs, "sdk"))?)
        .arg("--follow-imports=silent")
        .args(&programs)
        .verdict()?;
    python::python().args(["-m", "ruff", "format", "--isolated", "--diff"]).args(&programs).verdict()?;
    python::python()
        .args(["-m", "ruff", "check", "--isolated", "--select", "E4,E7,E9,F,W"])
        .args(&programs)
        .verdict()?;
    for (program, sent) in programs.iter().zip(in_jobs(work, jobs, "sent.json")) {
        python::python().arg(format!("{DRIVERS}/driver.py")).arg(program).arg(sent).verdict()?;
    }
    Ok(())
}

/// Each program becomes a package whose `Main` takes the function to run it with, so that one binary has them all.
fn run_go(work: &Path, jobs: &[&str]) -> Result<()> {
    let (mut imports, mut entries) = (String::new(), String::new());
    for (job, program) in jobs.iter().zip(programs(&GO, work, jobs)) {
        go::ensure_formatted(&program)?;
        let text = fs::read_to_string(program)?.replacen("package main", &format!("package {job}"), 1);
        let as_function = "func Main(run func(pulumi.RunFunc)) {\n\trun(";
        fs::write(work.join(job).join("program.go"), text.replacen("func main() {\n\tpulumi.Run(", as_function, 1))?;
        imports += &format!("import \"{}/{job}\"\n", go::MODULE);
        entries += &format!("func init() {{ programs[\"{job}\"] = {job}.Main }}\n");
    }
    fs::write(work.join("programs.go"), format!("package main\n{imports}{entries}"))?;
    fs::copy(root().join(DRIVERS).join("driver.go"), work.join("driver.go"))?;
    go::make_module(work)?;
    go::with_go("go").current_dir(work).args(["run", "-ldflags=-s -w", "."]).verdict().map(drop)
}

/// Text blocks need Java 15. Only the classes of the SDK that a program reaches are compiled.
fn run_java(work: &Path, jobs: &[&str]) -> Result<()> {
    let (libraries, classes) = (java::libraries("pulumi")?, work.join("classes"));
    java::make_empty(&classes)?;
    let mut javac = command("javac");
    javac.arg(format!("-J{}", java::QUICK_START)).args([
        "-proc:none",
        "-Xlint:all",
        "-Werror",
        "-encoding",
        "US-ASCII",
    ]);
    javac.args(["-cp", &libraries, "-sourcepath"]).arg(std::env::join_paths(in_jobs(work, jobs, "sdk/src/main/java"))?);
    javac.arg("-d").arg(&classes).arg(format!("{DRIVERS}/Driver.java")).args(programs(&JAVA, work, jobs)).verdict()?;
    let class_path = std::env::join_paths(std::env::split_paths(&libraries).chain([classes]))?;
    command("java")
        .args([java::QUICK_START, "-cp"])
        .arg(class_path)
        .arg("Driver")
        .arg(work)
        .args(jobs)
        .verdict()
        .map(drop)
}

//! Lints and tests for TypeScript.

use std::path::Path;
use std::process::Command;

use anyhow::Result;
use crdsmith_engine::{Language, Nodejs};

use super::Suite;
use crate::convert::runners;
use crate::corpus::{Checker, Corpus, usage};
use crate::shell::{Run, command, install_once, root};

pub const SUITE: Suite =
    Suite { name: "nodejs", lint: || script("lint"), test: || script("test"), converted: &runners::NODEJS, corpus };

const CHECKER: Checker = Checker { language: "nodejs", start: command, flags: &[] };
/// A third of what crd2pulumi writes for the operators.
const MAX_MEGABYTES: f64 = 18.0;

fn forms() -> Vec<(&'static str, Language)> {
    vec![("nodejs", form(false)), ("nodejs-compiled", form(true))]
}

pub fn form(compiled: bool) -> Language {
    let mut options = Nodejs::default();
    options.compiled = compiled;
    Language::Nodejs(options)
}

pub fn install() -> Result<()> {
    install_once(&root().join("package-lock.json"), &root().join("node_modules/.installed"), || {
        // The Kubernetes SDK's script would download its provider, which mocks do not need.
        command("npm").args(["ci", "--ignore-scripts", "--no-audit", "--no-fund"]).run()
    })
}

fn script(name: &str) -> Result<()> {
    install()?;
    command("npm").args(["run", "--silent", name]).run()
}

/// Compiles a folder's `main.ts`, and the files that it imports.
pub fn build_program(folder: &Path) -> Result<()> {
    install()?;
    let options = ["--strict", "--skipLibCheck", "--target", "es2022", "--module", "commonjs"];
    command("node").arg("node_modules/typescript/bin/tsc").args(options).arg(folder.join("main.ts")).run()
}

fn node(script: &str) -> Command {
    let mut node = command("node");
    node.arg("--max-old-space-size=8192").arg(format!("tests/nodejs/corpus/{script}"));
    node
}

fn corpus(corpus: &Corpus) -> Result<()> {
    install()?;
    for (name, language) in forms() {
        corpus.round_trips(&CHECKER, name, &language, corpus.samples().chain([&corpus.built_in()]));
        corpus.check(&format!("{name}/compile/built-in"), || {
            node("compile.mjs").arg(corpus.generate(name, &language, &corpus.built_in())?).verdict()
        });
        corpus.check(&format!("{name}/catalog"), || {
            node("compile.mjs").arg(corpus.generate(name, &language, &corpus.catalog()?)?).verdict()
        });
    }
    corpus.strict_round_trips(&CHECKER, &form(false));
    corpus.surfaces("nodejs", &form(false));
    corpus.size("nodejs", &form(false), MAX_MEGABYTES);
    corpus.check("nodejs/cost", || usage::tsc(&corpus.generate("nodejs", &form(false), corpus.prometheus()?)?));
    corpus.check("nodejs/seeds", || {
        let mut node = node("seeds.mjs");
        node.arg(corpus.dir.join("seeds"));
        let operators =
            corpus.operators.iter().filter(|sample| sample.name == "gateway-api" || sample.name == "kyverno");
        for sample in operators.chain([&corpus.built_in()]) {
            for (name, language) in forms() {
                node.arg(corpus.generate(name, &language, sample)?);
            }
        }
        node.verdict()
    });
    Ok(())
}

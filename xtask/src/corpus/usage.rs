//! Measures the compile time and start-up time that the Prometheus operator's SDK adds to a program.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::cost::Cost;
use crate::shell::{command, root};

const ROUNDS: usize = 5;
const SPEC: &str = r#"{ "selector": { "matchLabels": { "app": "web" } }, "endpoints": [{ "port": "http" }] }"#;
const API_VERSION: &str = "monitoring.coreos.com/v1";

/// Compares the time to type-check a program with the whole SDK and with an untyped `CustomResource`.
pub fn tsc(sdk: &Path) -> Result<String> {
    let (folder, import) = (sdk.parent().unwrap_or(sdk), format!("import * as crds from {sdk:?};"));
    let [typed, untyped] = tsc_costs(folder, &import, "crds.monitoring.v1.ServiceMonitor", ROUNDS)?;
    check_ratio("the untyped program's time", typed.seconds, untyped.seconds, |ratio| ratio <= 1.2)
}

/// The costs of type-checking a ServiceMonitor, first as `class` and then untyped. The programs are written in
/// `folder`, which must be inside the repository, so that they find its `node_modules`.
pub fn tsc_costs(folder: &Path, import: &str, class: &str, rounds: usize) -> Result<[Cost; 2]> {
    let check = |name: &str, text: String| {
        let file = folder.join(name);
        fs::write(&file, text)?;
        let mut tsc = command(root().join("node_modules/typescript/bin/tsc"));
        tsc.args(["--noEmit", "--strict", "--skipLibCheck", "--target", "es2020", "--module", "commonjs"]).arg(file);
        anyhow::Ok(tsc)
    };
    let typed = format!("{import}\nnew {class}('it', {{ spec: {SPEC} }});\n");
    let untyped = format!(
        "import * as k8s from '@pulumi/kubernetes';\nnew k8s.apiextensions.CustomResource('it', \
         {{ apiVersion: '{API_VERSION}', kind: 'ServiceMonitor', spec: {SPEC} }});\n"
    );
    let (typed, untyped) = (check("typed.ts", typed)?, check("untyped.ts", untyped)?);
    Cost::medians(rounds, || Ok([Cost::of(&typed)?, Cost::of(&untyped)?]))
}

/// Compares the start-up time of a program with the SDK and with an untyped `CustomResource`. `bytecode` is the folder
/// in which `python` caches bytecode.
pub fn python_start(sdk: &Path, python: fn() -> Command, bytecode: &Path) -> Result<String> {
    let start = |body: String| {
        let mocks = "import pulumi\nclass Mocks(pulumi.runtime.Mocks):\n  def call(self, args): return {}\n  \
                     def new_resource(self, args): return args.name, args.inputs\npulumi.runtime.set_mocks(Mocks())\n";
        let mut python = python();
        python.env("PYTHONPATH", sdk).arg("-c").arg(format!("{mocks}pulumi.runtime.test(lambda: {body}.urn)()"));
        python
    };
    let typed = start(format!("__import__('pulumi_crds').monitoring.v1.ServiceMonitor('it', spec={SPEC})"));
    let untyped = start(format!(
        "__import__('pulumi_kubernetes').apiextensions.CustomResource('it', '{API_VERSION}', 'ServiceMonitor', spec={SPEC})"
    ));
    let sdks_bytecode = bytecode.join(sdk.strip_prefix("/")?);
    Cost::of(&untyped).and(Cost::of(&typed))?;
    let [untyped, cached, fresh] = Cost::medians(ROUNDS, || {
        let [untyped, cached] = [Cost::of(&untyped)?, Cost::of(&typed)?];
        fs::remove_dir_all(&sdks_bytecode)?;
        Ok([untyped, cached, Cost::of(&typed)?])
    })?;
    both(
        check_ratio("the untyped program's time with bytecode", cached.seconds, untyped.seconds, |ratio| ratio <= 1.5),
        check_ratio("without", fresh.seconds, untyped.seconds, |ratio| ratio <= 2.5),
    )
}

/// Compares the cost of compiling the SDK with and without shared types. `build(share)` returns the build command,
/// for which Go's cache must hold the SDK's dependencies but not the SDK.
pub fn go_build(build: impl Fn(bool) -> Result<Command>) -> Result<String> {
    let (shared, unshared) = (Cost::of(&build(true)?)?, Cost::of(&build(false)?)?);
    both(
        check_ratio("the time with --no-share", unshared.seconds, shared.seconds, |ratio| ratio >= 3.0),
        check_ratio("the megabytes", unshared.megabytes, shared.megabytes, |ratio| ratio >= 3.0),
    )
}

fn check_ratio(what: &str, measured: f64, baseline: f64, is_acceptable: fn(f64) -> bool) -> Result<String> {
    let verdict = format!("{:.2} times {what} ({measured:.2} ÷ {baseline:.2})", measured / baseline);
    ensure!(is_acceptable(measured / baseline), verdict);
    Ok(verdict)
}

fn both(first: Result<String>, second: Result<String>) -> Result<String> {
    let passed = first.is_ok() && second.is_ok();
    let verdict = [first, second].map(|result| result.unwrap_or_else(|error| error.to_string())).join("; ");
    ensure!(passed, verdict);
    Ok(verdict)
}

//! What a program pays for using the SDK of Prometheus's operator.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::cost::Cost;
use crate::shell::{command, root};

const ROUNDS: usize = 5;
const SPEC: &str = r#"{ "selector": { "matchLabels": { "app": "web" } }, "endpoints": [{ "port": "http" }] }"#;
const API_VERSION: &str = "monitoring.coreos.com/v1";

/// The programs lie beside `sdk`, below the repository's root, whose packages they find.
pub fn tsc(sdk: &Path) -> Result<String> {
    let check = |name: &str, text: String| {
        let file = sdk.with_file_name(name);
        fs::write(&file, text)?;
        let mut tsc = command(root().join("node_modules/typescript/bin/tsc"));
        tsc.args(["--noEmit", "--strict", "--skipLibCheck", "--target", "es2020", "--module", "commonjs"]).arg(file);
        anyhow::Ok(tsc)
    };
    let typed =
        format!("import * as crds from {sdk:?};\nnew crds.monitoring.v1.ServiceMonitor('it', {{ spec: {SPEC} }});\n");
    let untyped = format!(
        "import * as k8s from '@pulumi/kubernetes';\nnew k8s.apiextensions.CustomResource('it', \
         {{ apiVersion: '{API_VERSION}', kind: 'ServiceMonitor', spec: {SPEC} }});\n"
    );
    let (typed, untyped) = (check("typed.ts", typed)?, check("untyped.ts", untyped)?);
    let [typed, untyped] = Cost::medians(ROUNDS, || Ok([Cost::of(&typed)?, Cost::of(&untyped)?]))?;
    against("the untyped program's time", typed.seconds, untyped.seconds, |ratio| ratio <= 1.2)
}

/// `python` keeps its bytecode below `bytecode`.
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
        against("the untyped program's time with bytecode", cached.seconds, untyped.seconds, |ratio| ratio <= 1.5),
        against("without", fresh.seconds, untyped.seconds, |ratio| ratio <= 2.5),
    )
}

/// `build` must give a command that finds the SDK's dependencies built, and the SDK not.
pub fn go_build(build: impl Fn(bool) -> Result<Command>) -> Result<String> {
    let (shared, unshared) = (Cost::of(&build(true)?)?, Cost::of(&build(false)?)?);
    both(
        against("the time with --no-share", unshared.seconds, shared.seconds, |ratio| ratio >= 3.0),
        against("the megabytes", unshared.megabytes, shared.megabytes, |ratio| ratio >= 3.0),
    )
}

fn against(what: &str, over: f64, under: f64, holds: fn(f64) -> bool) -> Result<String> {
    let verdict = format!("{:.2} times {what} ({over:.2} ÷ {under:.2})", over / under);
    ensure!(holds(over / under), verdict);
    Ok(verdict)
}

fn both(first: Result<String>, second: Result<String>) -> Result<String> {
    let holds = first.is_ok() && second.is_ok();
    let verdict = [first, second].map(|it| it.unwrap_or_else(|error| error.to_string())).join("; ");
    ensure!(holds, verdict);
    Ok(verdict)
}

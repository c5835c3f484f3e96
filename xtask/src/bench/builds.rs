//! Times what other compilers do for a user: Cargo with a monorepo's xtask, and tsc and Go with an SDK.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use crdsmith_benches::Catalog;

use super::Target::AtMost;
use super::{Session, ratio, row};
use crate::compat::release;
use crate::corpus::usage;
use crate::cost::Cost;
use crate::languages::{go, nodejs};
use crate::shell::{Run, cargo, root, target};

/// Builds the example's xtask for TypeScript alone, and the xtask of the last release's example. Each build takes
/// minutes, so there is one round.
pub fn xtask(_: &mut Session, _: &Catalog) -> Result<()> {
    let (today, released) = (first_build(root(), "xtask")?, first_build(&release::sources()?, "release")?);
    ratio(&format!("first build of an xtask for one language ÷ at {}", release::COMMIT), today, released, AtMost(0.5));
    Ok(())
}

/// `profile` is the one that the example's alias `cargo xtask` names.
fn first_build(repository: &Path, profile: &str) -> Result<Cost> {
    let (example, copy) = (repository.join("examples/monorepo"), tempfile::tempdir()?);
    fs::create_dir_all(copy.path().join("xtask/src"))?;
    for file in ["Cargo.toml", "xtask/Cargo.toml", "xtask/src/main.rs"] {
        let text = fs::read_to_string(example.join(file))?.replace("../../..", &repository.to_string_lossy());
        fs::write(copy.path().join(file), text.replace(r#"["nodejs", "python"]"#, r#"["nodejs"]"#))?;
    }
    for file in ["Cargo.lock", "rust-toolchain.toml"] {
        fs::copy(repository.join(file), copy.path().join(file))?;
    }
    cargo(&["fetch", "--quiet"]).current_dir(&copy).run()?;
    Cost::of(cargo(&["build", "--quiet", "--profile", profile]).current_dir(&copy).env_remove("CARGO_TARGET_DIR"))
}

/// Type-checks a ServiceMonitor from the SDK of the whole folder, in the form that `init` chooses.
pub fn tsc(session: &mut Session, catalog: &Catalog) -> Result<()> {
    nodejs::install()?;
    // Inside the repository, the programs find its `node_modules`.
    let folder = tempfile::tempdir_in(target())?;
    session.run(&catalog.sources(), folder.path(), &["nodejs"], &["--nodejs-compiled", "--no-list", "--no-cache"])?;
    let import = format!("import {{ ServiceMonitor }} from {:?};", folder.path().join("nodejs/monitoring/v1"));
    let [typed, untyped] = usage::tsc_costs(folder.path(), &import, "ServiceMonitor", session.rounds)?;
    ratio("tsc, one module of the catalog's SDK ÷ untyped", typed, untyped, AtMost(1.0));
    Ok(())
}

const GO_PROGRAM: &str = r#"package main

import (
	monitoringv1 "example.com/sdk/kubernetes/monitoring/v1"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

func main() {
	pulumi.Run(func(ctx *pulumi.Context) error {
		spec := monitoringv1.ServiceMonitorSpecArgs{JobLabel: pulumi.String("app")}
		_, err := monitoringv1.NewServiceMonitor(ctx, "it", &monitoringv1.ServiceMonitorArgs{Spec: spec})
		return err
	})
}
"#;

/// Builds a program with one ServiceMonitor, with the SDKs that this binary and the released binary generate.
pub fn go_build(session: &mut Session, _: &Catalog) -> Result<()> {
    let (Some(corpus), Some(released)) = (&session.corpus, &session.released) else { return Ok(()) };
    let crds = corpus.join("corpus/operators/prometheus-operator/crds");
    let build = |binary: &Path| {
        // In a new folder, Go's cache does not hold the SDK.
        let folder = tempfile::tempdir()?;
        let mut generate = Command::new(binary);
        generate.args(["--quiet", "--no-cache", "--go-import-path", go::MODULE, "--goPath"]).arg(folder.path());
        generate.arg(&crds).run().with_context(|| format!("{} failed", binary.display()))?;
        fs::write(folder.path().join("main.go"), GO_PROGRAM)?;
        Cost::of(&go::usual_build(folder.path(), ".")?)
    };
    let [today, released] = Cost::medians(session.rounds, || Ok([build(&session.binary)?, build(released)?]))?;
    let what = format!("`go build` of one ServiceMonitor ÷ at {}", release::COMMIT);
    ratio(&format!("{what}: time"), today, released, AtMost(0.5));
    let from = format!("{:.0} MB ÷ {:.0} MB", today.megabytes, released.megabytes);
    row(&format!("{what}: memory"), today.megabytes / released.megabytes, AtMost(0.5), &from);
    Ok(())
}

//! Compares sources that should hold the same definitions.

use std::path::Path;

use anyhow::{Result, ensure};
use crdsmith_engine::Package;

use crate::regen::engine;

pub fn nothing_differs(crds: &Path) -> Result<String> {
    let report = engine().diff(&Package::new([crds]), &Package::new([crds]))?;
    ensure!(report.succeeded() && report.changes.is_empty(), report.to_string());
    Ok("no changes".into())
}

pub fn same_kinds(documents: &Path) -> Result<String> {
    let kinds = |file: &str| {
        let mut package = Package::new([documents.join(file)]);
        package.include.push("networking.k8s.io/v1/*".into());
        anyhow::Ok(engine().list(&package)?.definitions.into_iter().map(|listed| listed.kind).collect::<Vec<_>>())
    };
    let (from_v2, from_v3) = (kinds("kubernetes-1.33.swagger.json")?, kinds("networking.k8s.io-v1.openapi3.json")?);
    ensure!(from_v2 == from_v3 && !from_v3.is_empty(), "{from_v2:?} and {from_v3:?} differ");
    Ok(format!("both give {}", from_v3.join(", ")))
}

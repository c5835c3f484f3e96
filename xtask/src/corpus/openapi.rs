//! Compares sources that should say the same.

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
        anyhow::Ok(engine().list(&package)?.definitions.into_iter().map(|it| it.kind).collect::<Vec<_>>())
    };
    let (second, third) = (kinds("kubernetes-1.33.swagger.json")?, kinds("networking.k8s.io-v1.openapi3.json")?);
    ensure!(second == third && !third.is_empty(), "{second:?} and {third:?} differ");
    Ok(format!("both give {}", third.join(", ")))
}

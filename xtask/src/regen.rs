//! Runs the engine in this process, with a cache in the build folder.

use anyhow::{Result, ensure};
use crdsmith_engine::{Config, Engine, Package, Report, Settings};

use crate::shell::{root, target};

/// Regenerates the packages of this repository's `crdsmith.toml`.
pub fn run() -> Result<()> {
    let report = engine().regen(&Config::find(root())?);
    println!("{report}");
    ensure!(report.succeeded(), "the fixtures do not generate");
    Ok(())
}

/// Generates packages. If the run fails, the error holds its diagnostics.
pub fn generate(packages: &[Package]) -> Result<Report> {
    let report = engine().generate(packages)?;
    ensure!(report.succeeded(), report.to_string());
    Ok(report)
}

pub fn engine() -> Engine {
    let mut settings = Settings::default();
    settings.cache_dir = Some(target().join("crdsmith-cache"));
    Engine::new(settings)
}

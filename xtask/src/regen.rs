//! Regenerates the SDKs of `fixtures/`: one package for each `*.crd.yaml`, in every form of every language.

use std::path::Path;

use anyhow::{Result, ensure};
use crdsmith_engine::{Engine, Output, Package, Report, Settings};

use crate::languages::SUITES;
use crate::shell::{root, target};

pub fn run() -> Result<()> {
    std::env::set_current_dir(root())?;
    let mut packages = Vec::new();
    for entry in walkdir::WalkDir::new("fixtures").max_depth(2).sort_by_file_name() {
        let entry = entry?;
        if let Some(name) = entry.file_name().to_str().and_then(|name| name.strip_suffix(".crd.yaml")) {
            let mut package = Package::new([entry.path()]);
            let forms = SUITES.iter().flat_map(|suite| (suite.forms)());
            let folder = Path::new("fixtures/generated").join(name);
            package.outputs = forms.map(|(form, language)| Output::new(folder.join(form), language)).collect();
            packages.push(package);
        }
    }
    let report = generate(&packages)?;
    report.diagnostics.iter().for_each(|diagnostic| eprintln!("{diagnostic}\n"));
    let Report { units_regenerated, units_total, files_written, files_removed, .. } = report;
    println!(
        "fixtures/generated: {units_regenerated} of {units_total} units regenerated, {files_written} files written, {files_removed} removed"
    );
    Ok(())
}

/// Generates with a cache in the build folder, and fails with the diagnostics.
pub fn generate(packages: &[Package]) -> Result<Report> {
    let mut settings = Settings::default();
    settings.cache_dir = Some(target().join("crdsmith-cache"));
    let report = Engine::new(settings).generate(packages)?;
    ensure!(report.succeeded(), report.diagnostics.iter().map(|it| format!("{it}\n\n")).collect::<String>());
    Ok(report)
}

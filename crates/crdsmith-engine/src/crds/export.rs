//! The CRDs of some packages as YAML.

use std::collections::BTreeMap;

use crdsmith_diagnostic::{Diagnostic, Location, codes};
use crdsmith_schema::to_yaml;
use serde::Serialize;
use serde_json::Value;

use crate::crds::load::load;
use crate::crds::plan::CrdPlan;
use crate::engine::Engine;
use crate::manifests::definitions::Definitions;
use crate::options::InvalidOptions;
use crate::report::Report;
use crate::stages::catalog::Catalog;

/// What [`Engine::export`] found.
#[derive(Debug, Default)]
pub struct ExportedCrds {
    /// Sorted by name. There are none if the report has an error.
    pub crds: Vec<ExportedCrd>,
    /// What is wrong with the sources, and which Kinds were skipped.
    pub report: Report,
}

/// One CRD, whole.
#[derive(Debug, Serialize)]
pub struct ExportedCrd {
    /// `metadata.name`, such as `certificates.cert-manager.io`. It is safe as the name of a file.
    pub name: String,
    /// Where the CRD is defined.
    pub location: Location,
    /// One document, without a `---`.
    pub yaml: String,
}

impl Engine {
    /// The CRDs of the Kinds that the packages select. A CRD that several packages have is given once.
    #[doc(hidden)]
    pub fn export(&mut self, definitions: &Definitions) -> Result<ExportedCrds, InvalidOptions> {
        let ((crds, diagnostics), mut report) = self.with_catalogs(definitions, |catalogs, _| {
            let (mut crds, mut diagnostics) = (BTreeMap::new(), Vec::new());
            for catalog in catalogs.iter().filter(|catalog| !catalog.diagnostics.iter().any(Diagnostic::is_error)) {
                add_package(catalog, &mut crds, &mut diagnostics);
            }
            (crds, diagnostics)
        })?;
        report.diagnostics.extend(diagnostics);
        if crds.is_empty() && !report.has_errors() {
            let help = "name a source that holds an `apiextensions.k8s.io/v1` CustomResourceDefinition";
            report.diagnostics.push(Diagnostic::error(codes::NO_DEFINITIONS, "there is no CRD to export", help));
        }
        let crds = if report.has_errors() { Vec::new() } else { crds.into_values().collect() };
        Ok(ExportedCrds { crds, report: report.sorted() })
    }
}

fn add_package(catalog: &Catalog<'_>, crds: &mut BTreeMap<String, ExportedCrd>, diagnostics: &mut Vec<Diagnostic>) {
    let plan = CrdPlan::of(catalog);
    diagnostics.extend_from_slice(&plan.diagnostics);
    if plan.diagnostics.iter().any(Diagnostic::is_error) {
        return;
    }
    let planned: Vec<_> = plan.modules.values().flatten().collect();
    let print = |crd: Value| (crd["metadata"]["name"].as_str().unwrap_or_default().to_owned(), to_yaml(&crd));
    let printed = match load(catalog, &planned, print) {
        Ok(printed) => printed,
        Err(error) => return diagnostics.push(*error),
    };
    for ((name, yaml), planned) in printed.into_iter().zip(planned) {
        let source = planned.pieces[0].source;
        match crds.get(&name) {
            None => _ = crds.insert(name.clone(), ExportedCrd { name, location: catalog.location(source), yaml }),
            Some(earlier) if earlier.yaml == yaml => {}
            Some(earlier) => {
                let message = "two different CRDs have this name, and a cluster can hold only one of them";
                let help = "export one package at a time, as in `crdsmith export PACKAGE`";
                let error = Diagnostic::error(codes::CONFLICTING_DEFINITIONS, message, help);
                diagnostics.push(catalog.point_at(source, error).with_related(earlier.location.clone()));
            }
        }
    }
}

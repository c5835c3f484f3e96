//! Turns manifests into a Pulumi program. This is not part of the stable API.

mod reach;

use std::collections::BTreeSet;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use crdsmith_diagnostic::Diagnostic;
use crdsmith_emit::Emitter;
use crdsmith_program::{Converter, CrdSetClass, Object, Sdk, SdkImport};
use crdsmith_schema::Gvk;

use crate::crds::plan::CrdPlan;
use crate::engine::Engine;
use crate::manifests::definitions::Definitions;
use crate::manifests::objects::Manifests;
use crate::options::{InvalidOptions, Package};
use crate::registry::Backend;
use crate::report::Report;
use crate::stages::catalog::Catalog;
use crate::stages::reader::Reader;
use crate::stages::symbols::LoadedPackage;

/// Which program to write.
pub struct Conversion {
    /// The program's language.
    pub language: &'static Backend,
    /// Where the program will be saved. Without a path, its imports start from the current folder.
    pub file: Option<PathBuf>,
    /// Whether each resource adopts the live object.
    pub imports_objects: bool,
}

/// The result of [`Engine::convert`].
#[derive(Debug)]
pub struct Converted {
    /// The program's text, unless the report has an error.
    pub program: Option<String>,
    /// What is wrong with the manifests and the definitions.
    pub report: Report,
}

impl Engine {
    /// Writes no file. The names in the program are those that generating `definitions` gives.
    #[doc(hidden)]
    pub fn convert(
        &mut self,
        manifests: &Package,
        definitions: &Definitions,
        conversion: &Conversion,
    ) -> Result<Converted, InvalidOptions> {
        let manifests = self.read_manifests(manifests)?;
        let mut diagnostics = manifests.diagnostics.clone();
        diagnostics.extend(manifests.error_if_empty());
        if diagnostics.iter().any(Diagnostic::is_error) {
            manifests.hide_secrets(&mut diagnostics);
            return Ok(Converted { program: None, report: Report { diagnostics, ..Report::default() }.sorted() });
        }

        let ((program, found), mut report) = self.with_catalogs(definitions, |catalogs, reader| {
            let is_valid = catalogs.iter().flat_map(|catalog| &catalog.diagnostics).all(|it| !it.is_error());
            if is_valid { write_program(&manifests, catalogs, reader, conversion) } else { (None, Vec::new()) }
        })?;
        // Warnings about the CRDs are for the run that generates their SDK.
        report.diagnostics.retain(Diagnostic::is_error);
        report.diagnostics.extend(diagnostics.into_iter().chain(found));
        manifests.hide_secrets(&mut report.diagnostics);
        Ok(Converted { program: program.filter(|_| !report.has_errors()), report: report.sorted() })
    }
}

fn write_program(
    manifests: &Manifests,
    catalogs: &[Catalog<'_>],
    reader: &Reader<'_>,
    conversion: &Conversion,
) -> (Option<String>, Vec<Diagnostic>) {
    let Some(language) = conversion.language.default_language() else { return (None, Vec::new()) };
    let folder = conversion.file.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
    let mut diagnostics = Vec::new();
    let mut unclaimed = manifests.kinds();
    let mut loaded = Vec::new();
    for catalog in catalogs {
        let mut outputs = catalog.options.package.outputs.iter().zip(&catalog.options.outputs);
        let Some((output, prepared)) = outputs.find(|(output, _)| conversion.language.writes(output)) else { continue };
        let kinds: BTreeSet<_> = catalog.kinds().filter_map(|(gvk, _)| unclaimed.take(gvk)).collect();
        if !kinds.is_empty() {
            let (package, errors) = LoadedPackage::load(catalog, reader, |gvk| kinds.contains(gvk));
            diagnostics.extend(errors);
            let import = reach::import_of(output, folder, &mut diagnostics);
            loaded.push((catalog, package, &*prepared.emitter, import));
        }
    }

    let sdks: Vec<_> =
        loaded.iter().map(|(catalog, package, emitter, import)| sdk(catalog, package, *emitter, import)).collect();
    let file =
        conversion.file.as_deref().map(|file| reach::absolute(file).to_string_lossy().replace(MAIN_SEPARATOR, "/"));
    let converter = Converter {
        printer: language.printer(),
        sdks: &sdks,
        imports_objects: conversion.imports_objects,
        file: file.as_deref(),
        advice_for_unknown: &|gvk| advice_for_unknown(gvk, catalogs, conversion.language),
    };
    let objects = manifests.objects.iter().map(|it| Object { gvk: &it.gvk, document: &it.document, file: &it.file });
    let (program, found) = converter.convert(&objects.collect::<Vec<_>>());
    diagnostics.extend(found);
    (program, diagnostics)
}

fn sdk<'a>(catalog: &Catalog<'_>, package: &'a LoadedPackage, emitter: &'a dyn Emitter, import: &SdkImport) -> Sdk<'a> {
    let members = package.modules().flat_map(|module| package.members(module));
    Sdk {
        models: package.modules().map(|module| package.model(module)).collect(),
        definitions: members.map(|(definition, _)| &**definition).collect(),
        symbols: package.in_language(emitter).symbols(package.modules()),
        import: import.clone(),
        crd_set: emitter.crd_set_symbol().map(|symbol| CrdSetClass { symbol, kinds: CrdPlan::of(catalog).kinds }),
    }
}

fn advice_for_unknown(gvk: &Gvk, catalogs: &[Catalog<'_>], language: &Backend) -> String {
    let known = catalogs.iter().flat_map(Catalog::kinds).map(|(known, _)| known);
    let similarity = |known: &Gvk| strsim::normalized_damerau_levenshtein(&gvk.to_string(), &known.to_string());
    let related = known.filter(|known| known.group == gvk.group || known.kind == gvk.kind);
    match related.max_by(|a, b| similarity(a).total_cmp(&similarity(b))) {
        Some(known) if known == gvk => format!("give the package that has this Kind an SDK in {}", language.title),
        Some(known) if similarity(known) > 0.8 => format!("did you mean {known}?"),
        _ => "to get types, add its CRD to the sources".into(),
    }
}

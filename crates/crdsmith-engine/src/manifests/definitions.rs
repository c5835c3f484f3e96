//! The definitions that objects are held against.

use std::collections::{BTreeMap, BTreeSet};

use crdsmith_diagnostic::Diagnostic;
use crdsmith_schema::{Gvk, Keep, Located};
use crdsmith_sources::lock::{self, Pins};
use rayon::prelude::*;

use crate::config::Config;
use crate::engine::Engine;
use crate::options::{InvalidOptions, Package};
use crate::prepare::Prepared;
use crate::report::Report;
use crate::stages::catalog::Catalog;
use crate::stages::loader;
use crate::stages::reader::Reader;

/// Some packages, with the pins of their remote sources. The lock is read, and never written.
#[derive(Clone, Debug)]
pub struct Definitions {
    pub(crate) packages: Vec<Package>,
    pins: Pins,
    is_from_config: bool,
}

/// What [`Engine::whole_definitions`] found.
#[derive(Debug, Default)]
pub struct WholeDefinitions {
    /// The wanted Kinds that a package selects, and the types that those refer to, each with its
    /// [`Located::whole`]. If several packages have a Kind, the first package's is taken.
    pub found: BTreeMap<Gvk, Located>,
    /// Every Kind that the packages select, for a message about a Kind that they lack.
    pub known: BTreeSet<Gvk>,
    /// The wanted Kinds that a source defines, but that no package selects.
    pub left_out: BTreeSet<Gvk>,
    /// What is wrong with the packages' sources.
    pub report: Report,
}

impl Definitions {
    /// The packages of a config, at their pins.
    pub fn of_config(config: &Config) -> Result<Self, Box<Diagnostic>> {
        Ok(Self { packages: config.chosen(|_| false), pins: lock::read(&config.lock_path())?, is_from_config: true })
    }

    /// One package, which need have no outputs.
    pub fn of_package(package: Package) -> Self {
        Self { packages: vec![package], pins: Pins::new(), is_from_config: false }
    }
}

impl Engine {
    /// Finds the definitions of `kinds`, and parses only the files that hold them.
    #[doc(hidden)]
    pub fn whole_definitions(
        &mut self,
        definitions: &Definitions,
        kinds: &BTreeSet<Gvk>,
    ) -> Result<WholeDefinitions, InvalidOptions> {
        let ((found, known, left_out, errors), mut report) = self.with_catalogs(definitions, |catalogs, _| {
            let (mut found, mut known, mut errors) = (BTreeMap::new(), BTreeSet::new(), Vec::new());
            for catalog in catalogs {
                let new_kinds: Vec<_> =
                    catalog.kinds().map(|(gvk, _)| gvk).filter(|gvk| !known.contains(*gvk)).collect();
                let wanted = new_kinds.iter().copied().filter(|gvk| kinds.contains(gvk));
                for (gvk, located) in load_whole(catalog, wanted, &mut errors) {
                    found.entry(gvk).or_insert(located);
                }
                known.extend(new_kinds.into_iter().cloned());
            }
            let files = catalogs.iter().flat_map(|catalog| &catalog.inputs.files);
            let defined = files.flat_map(|file| &file.summary.entries).map(|entry| &entry.outline.gvk);
            let left_out = defined.filter(|gvk| kinds.contains(gvk) && !known.contains(*gvk)).cloned().collect();
            (found, known, left_out, errors)
        })?;
        report.diagnostics.extend(errors);
        Ok(WholeDefinitions { found, known, left_out, report: report.sorted() })
    }

    /// Gives the catalog of each package to `work`. The report has the catalogs' diagnostics.
    pub(crate) fn with_catalogs<T: Send>(
        &mut self,
        definitions: &Definitions,
        work: impl FnOnce(&[Catalog<'_>], &Reader<'_>) -> T + Send,
    ) -> Result<(T, Report), InvalidOptions> {
        let prepared = definitions.packages.iter().map(Prepared::new).collect::<Result<Vec<_>, _>>()?;
        let mut pins = definitions.pins.clone();
        let (result, mut report) = self.in_pool(&mut pins, |pipeline| pipeline.with_catalogs(&prepared, work))?;
        if definitions.is_from_config {
            report.diagnostics = report.diagnostics.into_iter().map(Diagnostic::for_config).collect();
        }
        Ok((result, report))
    }
}

/// The whole definitions of `kinds`, and of all that they refer to.
pub(crate) fn load_whole<'k>(
    catalog: &'k Catalog<'_>,
    kinds: impl Iterator<Item = &'k Gvk>,
    errors: &mut Vec<Diagnostic>,
) -> BTreeMap<Gvk, Located> {
    load_whole_as(catalog, kinds, errors, |located| located)
}

/// As [`load_whole`], but keeps only what `reduce` makes of each definition. That saves memory in a large package.
pub(crate) fn load_whole_as<'k, T: Send>(
    catalog: &'k Catalog<'_>,
    kinds: impl Iterator<Item = &'k Gvk>,
    errors: &mut Vec<Diagnostic>,
    reduce: impl Fn(Located) -> T + Sync,
) -> BTreeMap<Gvk, T> {
    let mut entries_by_file = BTreeMap::<usize, BTreeSet<usize>>::new();
    let mut pending: Vec<_> = kinds.collect();
    while let Some(gvk) = pending.pop() {
        let Some(&source) = catalog.index.sources.get(gvk) else { continue };
        if entries_by_file.entry(source.file).or_default().insert(source.entry) {
            pending.extend(&catalog.file(source).summary.entries[source.entry].outline.uses);
        }
    }

    let parse = |(file, entries): (usize, BTreeSet<usize>)| -> Result<Vec<(Gvk, T)>, Box<Diagnostic>> {
        let (mut wanted, mut entries_passed) = (Vec::new(), 0);
        loader::parse_again(&catalog.inputs.files[file], Keep::Whole, |part| {
            for mut located in part.definitions {
                if entries.contains(&entries_passed) {
                    let name = &catalog.inputs.files[file].input.name;
                    located.origin.location = located.origin.location.map(|position| position.in_file(name));
                    wanted.push((located.definition.gvk.clone(), reduce(located)));
                }
                entries_passed += 1;
            }
        })?;
        Ok(wanted)
    };
    let mut found = BTreeMap::new();
    for outcome in entries_by_file.into_par_iter().map(parse).collect::<Vec<_>>() {
        match outcome {
            Ok(of_file) => found.extend(of_file),
            Err(error) => errors.push(*error),
        }
    }
    found
}

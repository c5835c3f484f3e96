//! Stage 3: each output's units, and which of them must be generated again.
//!
//! The query graph decides, by giving each unit a key. This stage tells the graph what only an emitter knows: each
//! unit's name and exports.

use std::sync::Arc;

use crdsmith_db::{LinkedUnit, QueryGraph, UnitId};
use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_emit::Exports;
use foldhash::HashMap;
use rayon::prelude::*;

use crate::cache::build::BUILD;
use crate::cache::contents::ContentCache;
use crate::cache::records::{UnitRecord, UnitRecords};
use crate::crds::embedded::EmbeddedCrds;
use crate::output::folder::another_sdk_at;
use crate::output::mode::Mode;
use crate::output::open::{Destination, OpenOutput, verify_unit};
use crate::parallel::UNOBSERVED;
use crate::report::Stage;
use crate::stages::catalog::Catalog;
use crate::stages::modules::LoadedModules;
use crate::stages::reader::Reader;
use crate::stages::units::{KeyedUnit, OutputUnits, Unit};

pub(crate) struct StaleUnits<'a> {
    /// Sorted by real path.
    pub outputs: Vec<OutputUnits<'a>>,
    /// What is wrong with the units, and the recorded warnings of those that are current.
    pub diagnostics: Vec<Diagnostic>,
}

impl<'a> StaleUnits<'a> {
    /// The outputs that are SDKs. A report counts only their units.
    pub fn sdks(&self) -> impl Iterator<Item = &OutputUnits<'a>> {
        self.outputs.iter().filter(|units| matches!(units.output.destination, Destination::Folder(_)))
    }
}

/// Also gives the definitions of the stale units' modules.
pub(crate) fn find<'a>(
    catalogs: &'a [Catalog<'a>],
    outputs: &'a [OpenOutput<'a>],
    graph: &mut QueryGraph,
    reader: &Reader<'a>,
) -> (StaleUnits<'a>, LoadedModules<'a>) {
    let mut diagnostics = Vec::new();
    let embedded: Vec<_> = catalogs.iter().map(EmbeddedCrds::of).collect();
    let mut named = Vec::new();
    for output in outputs {
        let catalog = &catalogs[output.id.package];
        let crds = embedded[output.id.package].as_ref();
        named.push((catalog, output, name_units(catalog, output, crds, graph, &mut diagnostics)));
    }

    let all_units: Vec<_> = named.iter().flat_map(|(_, _, units)| units).collect();
    let exports = find_exports(&all_units, reader, &mut diagnostics);
    let no_exports = Arc::default();
    for unit in all_units {
        graph.set_exports(unit.id, exports.get(&unit.id).unwrap_or(&no_exports));
    }

    let mut outputs = Vec::new();
    for (catalog, output, units) in named {
        let keyed = units.into_iter().filter_map(|unit| {
            let LinkedUnit { key, imports } = graph.link(unit.id, unit.module)?;
            let exports = Arc::clone(exports.get(&unit.id).unwrap_or(&no_exports));
            Some(KeyedUnit { unit, key, exports, imports, crds: None })
        });
        let (current, stale) = split_current_from_stale(output, keyed.collect(), reader.loader.contents);
        diagnostics.extend(current.values().flat_map(|record| &record.warnings).map(|warning| catalog.locate(warning)));
        outputs.push(OutputUnits { catalog, output, current, stale });
    }
    diagnostics.extend(overlaps(&outputs));
    for (package, crds) in embedded.iter().enumerate() {
        let failure = crds.as_ref().and_then(|crds| load_crds(crds, package, &mut outputs).err());
        diagnostics.extend(failure.map(|error| *error));
    }

    let stale = outputs.iter().flat_map(|units| &units.stale).map(|stale| &stale.unit);
    let (modules, errors) = LoadedModules::load(stale, reader);
    diagnostics.extend(errors);
    (StaleUnits { outputs, diagnostics }, modules)
}

/// Gives each stale unit of one package the CRDs of its module.
fn load_crds<'a>(
    crds: &EmbeddedCrds<'a>,
    package: usize,
    outputs: &mut [OutputUnits<'a>],
) -> Result<(), Box<Diagnostic>> {
    let of_package = outputs.iter_mut().filter(|units| units.catalog.position == package);
    let stale: Vec<_> = of_package.flat_map(|units| &mut units.stale).collect();
    let json = crds.load_json(stale.iter().map(|stale| stale.unit.module).collect())?;
    for stale in stale {
        stale.crds = json.get(stale.unit.module).cloned();
    }
    Ok(())
}

/// Names each module in the output's language, and makes its unit known to the graph.
fn name_units<'a>(
    catalog: &'a Catalog<'a>,
    output: &'a OpenOutput<'a>,
    crds: Option<&EmbeddedCrds<'_>>,
    graph: &mut QueryGraph,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Unit<'a>> {
    let modules = catalog.index.modules_in_naming_order();
    let names = crdsmith_emit::module_names(&*output.options.emitter, &modules);
    let options = format!("{} {}", *BUILD, output.options.unit_identity);
    let options = blake3::hash(options.as_bytes());

    let mut units = Vec::new();
    for (&module, settled) in modules.iter().zip(names) {
        let name = settled.name.into_owned();
        if let (Some((winner, _)), Destination::Folder(folder)) = (settled.lost_to, &output.destination) {
            let winner = modules[winner];
            let message =
                format!("the modules `{winner}` and `{module}` would share a folder, so the latter is `{name}`");
            let warning =
                Diagnostic::warning(codes::MODULE_RENAMED, message, "choose a name with `--module GROUP=NAME`");
            diagnostics.push(warning.with_config_help("choose a name in the `module` table").about(folder.root()));
        }
        let mut identity = blake3::Hasher::new();
        identity.update(options.as_bytes()).update(name.as_bytes());
        if let Some(crds) = crds {
            crds.hash_module(module, &mut identity);
        }
        let id = graph.set_unit(output.id, module, identity.finalize());
        if let Some(exports_key) = graph.exports_key(id, module) {
            units.push(Unit { id, catalog, output, module, name, exports_key });
        }
    }
    units.sort_by_key(|unit| unit.module);
    units
}

/// The exports of the units that have any: from a record if that still holds, and otherwise from the emitter.
fn find_exports<'a>(
    units: &[&Unit<'a>],
    reader: &Reader<'a>,
    diagnostics: &mut Vec<Diagnostic>,
) -> HashMap<UnitId, Arc<Exports>> {
    let mut exports = HashMap::default();
    let mut unknown = Vec::new();
    for &unit in units {
        if !unit.catalog.members(unit.module).iter().any(|member| member.links.is_exported) {
            continue;
        }
        match unit.record().filter(|record| record.exports_key == unit.exports_key) {
            Some(record) => _ = exports.insert(unit.id, Arc::clone(&record.exports)),
            None => unknown.push(unit),
        }
    }
    let (modules, errors) = LoadedModules::load(unknown.iter().copied(), reader);
    diagnostics.extend(errors);
    let (found, errors) = modules.map_units(unknown.into_iter(), Stage::Reading, UNOBSERVED, |unit, model| {
        Arc::new(unit.emitter().exports(&unit.name, model))
    });
    diagnostics.extend(errors);
    exports.extend(found);
    exports
}

/// A unit is current if it has the key in its record, or if the folder holds the files that the key is known to give.
fn split_current_from_stale<'a>(
    output: &OpenOutput<'_>,
    units: Vec<KeyedUnit<'a>>,
    contents: ContentCache<'_>,
) -> (UnitRecords, Vec<KeyedUnit<'a>>) {
    let current_record = |keyed: &KeyedUnit<'a>| keyed.unit.record().filter(|record| record.key == keyed.key);
    // No text is cached, so a single file needs all of its units again if any is stale or gone.
    if matches!(output.destination, Destination::File(_))
        && (units.len() != output.records.len() || units.iter().any(|keyed| current_record(keyed).is_none()))
    {
        return (UnitRecords::new(), units);
    }
    let any_record = |keyed| current_record(keyed).cloned().or_else(|| record_by_key(keyed, contents));
    let records: Vec<_> = units.par_iter().map(any_record).collect();
    let mut current = UnitRecords::new();
    let mut stale = Vec::new();
    for (keyed, record) in units.into_iter().zip(records) {
        match record {
            Some(record) => _ = current.insert(keyed.unit.name, record),
            None => stale.push(keyed),
        }
    }
    (current, stale)
}

/// The record that another checkout, or another branch of this one, has left. The folder must hold the record's files.
fn record_by_key(keyed: &KeyedUnit<'_>, contents: ContentCache<'_>) -> Option<Arc<UnitRecord>> {
    match &keyed.unit.output.destination {
        Destination::Folder(folder) if folder.list.exists => {
            let record = UnitRecord { module: keyed.unit.module.clone(), ..contents.unit(&keyed.key)? };
            let has_own_folders = record.files.iter().all(|file| folder.has_own_folders_above(&file.path));
            verify_unit(folder, &Arc::new(record), Mode::Check).filter(|_| has_own_folders)
        }
        _ => None,
    }
}

/// One output may lie inside another's folder, but not where that other has a module.
fn overlaps(sorted_outputs: &[OutputUnits<'_>]) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    for (position, outer) in sorted_outputs.iter().enumerate() {
        for inner in &sorted_outputs[position + 1..] {
            let inner = inner.output.options;
            let Ok(relative) = inner.real_path.strip_prefix(&outer.output.options.real_path) else { continue };
            let file_in_inner = format!("{}/index", relative.to_string_lossy().replace('\\', "/"));
            let module = outer.emitter().module_of(&file_in_inner);
            if module.is_some_and(|module| outer.names().any(|name| name == module)) {
                errors.push(another_sdk_at(inner.path));
            }
        }
    }
    errors
}

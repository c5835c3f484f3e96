//! Loads the definitions of some modules, and builds each module's model once for all of its units.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use crdsmith_db::UnitId;
use crdsmith_diagnostic::Diagnostic;
use crdsmith_model::{Links, Member, Module, ModuleName};
use crdsmith_schema::Definition;
use foldhash::HashMap;

use crate::parallel::{Observer, map_in_order};
use crate::report::Stage;
use crate::stages::catalog::Catalog;
use crate::stages::reader::Reader;
use crate::stages::units::Unit;

/// The definitions of some modules. A clone shares them.
#[derive(Clone)]
pub(crate) struct LoadedModules<'a>(BTreeMap<ModuleKey<'a>, LoadedModule<'a>>);

/// The position of a package, and the name of one of its modules.
type ModuleKey<'a> = (usize, &'a ModuleName);

#[derive(Clone)]
struct LoadedModule<'a> {
    members: Vec<(Arc<Definition>, &'a Links)>,
    options: &'a crdsmith_model::Options,
    /// An estimate of the bytes of source that define the module.
    size: u64,
}

impl<'a> LoadedModules<'a> {
    /// Loads the modules of `units`. Also gives the errors of files that can no longer be read.
    pub fn load<'u>(units: impl Iterator<Item = &'u Unit<'a>>, reader: &Reader<'_>) -> (Self, Vec<Diagnostic>)
    where
        'a: 'u,
    {
        let catalogs: BTreeMap<_, _> = units.map(|unit| (module_key(unit), unit.catalog)).collect();
        let files = catalogs.iter().flat_map(|(&(_, module), &catalog)| {
            catalog.members(module).iter().map(move |member| catalog.file(member.source))
        });
        let errors = reader.load(files);
        let modules = catalogs.into_iter().map(|(key, catalog)| (key, LoadedModule::new(catalog, key.1, reader)));
        (Self(modules.collect()), errors)
    }

    /// Runs `work` on each of `units` with the model of its module, on all threads, largest module first.
    ///
    /// This lets go of each module's definitions as soon as its units are done, which keeps the peak of memory low.
    pub fn map_units<'u, U: AsRef<Unit<'a>> + Sync + 'u, T: Send>(
        self,
        units: impl Iterator<Item = &'u U>,
        stage: Stage,
        observer: Observer<'_>,
        work: impl Fn(&U, &Module<'_>) -> T + Sync,
    ) -> HashMap<UnitId, T> {
        let mut by_module = BTreeMap::<_, Vec<&U>>::new();
        for unit in units {
            by_module.entry(module_key(unit.as_ref())).or_default().push(unit);
        }
        let mut jobs: Vec<_> =
            self.0.into_iter().filter_map(|(key, module)| Some((module, by_module.remove(&key)?))).collect();
        jobs.sort_by_key(|(module, _)| Reverse(module.size));
        let results = map_in_order(jobs, stage, observer, |(module, units)| {
            let model = module.model();
            units.into_iter().map(|unit| (unit.as_ref().id, work(unit, &model))).collect::<Vec<_>>()
        });
        results.into_iter().flatten().collect()
    }
}

impl<'a> LoadedModule<'a> {
    fn new(catalog: &'a Catalog<'a>, name: &ModuleName, reader: &Reader<'_>) -> Self {
        let mut members = Vec::new();
        let mut size = 0;
        for member in catalog.members(name) {
            let file = catalog.file(member.source);
            size += file.size / file.summary.entries.len() as u64;
            members.extend(reader.definition(file, member.source.entry).map(|definition| (definition, &member.links)));
        }
        Self { members, options: &catalog.options.model, size }
    }

    fn model(&self) -> Module<'_> {
        Module::build(self.members.iter().map(|(definition, links)| Member { definition, links }), self.options)
    }
}

fn module_key<'a>(unit: &Unit<'a>) -> ModuleKey<'a> {
    (unit.catalog.position, unit.module)
}

//! Loads the definitions of some modules, and builds each module's model once for all of its units.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use crdsmith_db::UnitId;
use crdsmith_diagnostic::Diagnostic;
use crdsmith_model::{Member, Module, ModuleName};
use crdsmith_schema::Definition;
use foldhash::HashMap;

use crate::parallel::{Observer, map_in_order};
use crate::report::Stage;
use crate::stages::catalog::Catalog;
use crate::stages::loader::Loader;
use crate::stages::reader::Reader;
use crate::stages::units::Unit;

/// Some modules, with those of their definitions that are in memory. A clone shares the definitions.
#[derive(Clone)]
pub(crate) struct LoadedModules<'a>(BTreeMap<ModuleKey<'a>, LoadedModule<'a>>);

/// The position of a package, and the name of one of its modules.
type ModuleKey<'a> = (usize, &'a ModuleName);

#[derive(Clone)]
pub(crate) struct LoadedModule<'a> {
    catalog: &'a Catalog<'a>,
    loader: &'a Loader<'a>,
    /// Each member has its definition, unless the reader had no room for its file.
    members: Vec<(&'a crdsmith_db::Member, Option<Arc<Definition>>)>,
    /// An estimate of the bytes of source that define the module.
    size: u64,
}

impl<'a> LoadedModules<'a> {
    /// Loads the modules of `units`. Also gives the errors of files that can no longer be read.
    pub fn load<'u>(units: impl Iterator<Item = &'u Unit<'a>>, reader: &Reader<'a>) -> (Self, Vec<Diagnostic>)
    where
        'a: 'u,
    {
        let catalogs: BTreeMap<_, _> = units.map(|unit| (module_key(unit), unit.catalog)).collect();
        let files = catalogs.iter().flat_map(|(&(_, module), &catalog)| {
            catalog.members(module).iter().map(move |member| catalog.file(member.source))
        });
        let errors = reader.load_within_budget(files);
        let modules = catalogs.into_iter().map(|(key, catalog)| (key, LoadedModule::new(catalog, key.1, reader)));
        (Self(modules.collect()), errors)
    }

    /// Runs `work` on each of `units` with the model of its module, on all threads, largest module first. If a file of
    /// a module can no longer be read, the module's units have no result, and there is an error.
    ///
    /// This lets go of each module's definitions as soon as its units are done, which keeps the peak of memory low.
    pub fn map_units<'u, U: AsRef<Unit<'a>> + Sync + 'u, T: Send>(
        self,
        units: impl Iterator<Item = &'u U>,
        stage: Stage,
        observer: Observer<'_>,
        work: impl Fn(&U, &Module<'_>) -> T + Sync,
    ) -> (HashMap<UnitId, T>, Vec<Diagnostic>) {
        let mut by_module = BTreeMap::<_, Vec<&U>>::new();
        for unit in units {
            by_module.entry(module_key(unit.as_ref())).or_default().push(unit);
        }
        let mut jobs: Vec<_> =
            self.0.into_iter().filter_map(|(key, module)| Some((module, by_module.remove(&key)?))).collect();
        jobs.sort_by_key(|(module, _)| Reverse(module.size));
        let outcomes = map_in_order(jobs, stage, observer, |(module, units)| {
            module.with_model(|model| Vec::from_iter(units.iter().map(|unit| (unit.as_ref().id, work(unit, model)))))
        });
        let (mut results, mut errors) = (HashMap::default(), Vec::new());
        for outcome in outcomes {
            match outcome {
                Ok(of_module) => results.extend(of_module),
                Err(error) => errors.push(*error),
            }
        }
        (results, errors)
    }
}

impl<'a> LoadedModule<'a> {
    pub fn new(catalog: &'a Catalog<'a>, name: &ModuleName, reader: &Reader<'a>) -> Self {
        let mut members = Vec::new();
        let mut size = 0;
        for member in catalog.members(name) {
            let file = catalog.file(member.source);
            size += file.size / file.summary.entries.len() as u64;
            members.push((member, reader.definition(file, member.source.entry)));
        }
        Self { catalog, loader: reader.loader, members, size }
    }

    /// Loads the definitions that are not in memory, and gives the module's model to `work`.
    pub fn with_model<T>(self, work: impl FnOnce(&Module<'_>) -> T) -> Result<T, Box<Diagnostic>> {
        let mut loaded_files = BTreeMap::new();
        for (member, _) in self.members.iter().filter(|(_, held)| held.is_none()) {
            if let Entry::Vacant(slot) = loaded_files.entry(member.source.file) {
                slot.insert(self.loader.load(self.catalog.file(member.source))?);
            }
        }
        let members = self.members.iter().filter_map(|(member, held)| {
            let definition =
                held.as_ref().or_else(|| loaded_files.get(&member.source.file)?.get(member.source.entry))?;
            Some(Member { definition, links: &member.links })
        });
        Ok(work(&Module::build(members, &self.catalog.options.model)))
    }
}

fn module_key<'a>(unit: &Unit<'a>) -> ModuleKey<'a> {
    (unit.catalog.position, unit.module)
}

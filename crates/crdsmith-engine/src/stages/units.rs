//! A unit is one module in one output. Units never share a file of an SDK, so each is generated alone.

use std::sync::Arc;

use blake3::Hash;
use crdsmith_db::UnitId;
use crdsmith_emit::{Emitter, Exports, Sink, Warning};
use crdsmith_model::{Module, ModuleName};

use crate::cache::records::{FileRecord, UnitRecord, UnitRecords, are_same_records};
use crate::output::open::OpenOutput;
use crate::stages::catalog::Catalog;

/// A unit as far as it is known without the other units.
pub(crate) struct Unit<'a> {
    pub id: UnitId,
    pub catalog: &'a Catalog<'a>,
    pub output: &'a OpenOutput<'a>,
    pub module: &'a ModuleName,
    /// The module's name in the output's language.
    pub name: String,
    /// Changes whenever the unit's exports may have.
    pub exports_key: Hash,
}

/// A unit whose imports are known, and therefore its key.
pub(crate) struct KeyedUnit<'a> {
    pub unit: Unit<'a>,
    pub key: Hash,
    pub exports: Arc<Exports>,
    pub imports: Arc<Exports>,
    /// The module's CRDs as JSON, if the unit is stale and its package has `with-crds`.
    pub crds: Option<Arc<str>>,
}

/// The units of one output.
pub(crate) struct OutputUnits<'a> {
    pub catalog: &'a Catalog<'a>,
    pub output: &'a OpenOutput<'a>,
    /// The records of the units that the output is known to hold.
    pub current: UnitRecords,
    /// The units that must be generated again, in the order of their modules.
    pub stale: Vec<KeyedUnit<'a>>,
}

impl<'a> Unit<'a> {
    pub fn emitter(&self) -> &'a dyn Emitter {
        &*self.output.options.emitter
    }

    /// The unit as it was last generated, if its files are unchanged since.
    pub fn record(&self) -> Option<&'a Arc<UnitRecord>> {
        self.output.records.get(&self.name)
    }
}

impl KeyedUnit<'_> {
    pub fn emit(&self, model: &Module<'_>, sink: &mut dyn Sink) {
        self.unit.emitter().unit(&self.unit.name, model, &self.imports, sink);
        if let Some(json) = &self.crds {
            self.unit.emitter().crds(&self.unit.name, json, sink);
        }
    }

    /// The unit's entry in [`UnitRecords`], for an output that holds these files.
    pub fn to_record(&self, files: Vec<FileRecord>, warnings: Vec<Warning>) -> (String, Arc<UnitRecord>) {
        let exports = Arc::clone(&self.exports);
        let (module, exports_key) = (self.unit.module.clone(), self.unit.exports_key);
        let record = UnitRecord { module, key: self.key, files, warnings, exports_key, exports };
        (self.unit.name.clone(), Arc::new(record))
    }
}

impl<'a> OutputUnits<'a> {
    pub fn emitter(&self) -> &'a dyn Emitter {
        &*self.output.options.emitter
    }

    /// The names of all units, in no order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.current.keys().chain(self.stale.iter().map(|stale| &stale.unit.name)).map(String::as_str)
    }

    /// Whether this run leaves other records than those that the cache has.
    pub fn changes_records(&self) -> bool {
        self.output.has_new_records || !self.stale.is_empty() || !are_same_records(&self.current, &self.output.records)
    }
}

impl<'a> AsRef<Unit<'a>> for Unit<'a> {
    fn as_ref(&self) -> &Unit<'a> {
        self
    }
}

impl<'a> AsRef<Unit<'a>> for KeyedUnit<'a> {
    fn as_ref(&self) -> &Unit<'a> {
        &self.unit
    }
}

//! The salsa database and its inputs.

use std::sync::Arc;

use blake3::Hash;
use crdsmith_emit::Exports;
use crdsmith_model::ModuleName;
use foldhash::HashMap;

use crate::selection::Selection;
use crate::summary::{Summaries, Summary};

/// A source file.
#[salsa::input]
pub(crate) struct File {
    pub content: Hash,
}

#[salsa::input]
pub(crate) struct Package {
    pub files: Vec<File>,
    pub selection: Selection,
}

/// One module in one output.
#[salsa::input]
pub(crate) struct Unit {
    pub output: OutputId,
    /// A hash of all that the unit depends on besides definitions, such as options and the generator's version.
    pub identity: Hash,
    /// The names that the emitter gave to the types that other modules import.
    pub exports: Arc<Exports>,
}

/// An output, by its position in a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OutputId {
    /// The position of the package among those of the run.
    pub package: usize,
    /// The position of the output among those of the package.
    pub output: usize,
}

/// Two tables that queries read. salsa need not track them, because no entry ever changes.
#[salsa::db]
pub(crate) trait Db: salsa::Database {
    fn summary(&self, content: &Hash) -> Arc<Summary>;

    fn unit(&self, output: OutputId, module: &ModuleName) -> Option<Unit>;
}

pub(crate) type EventObserver = Box<dyn Fn(salsa::Event) + Send + Sync>;

#[salsa::db]
pub(crate) struct Database {
    storage: salsa::Storage<Self>,
    summaries: Arc<Summaries>,
    units: HashMap<OutputId, HashMap<ModuleName, Unit>>,
}

impl Database {
    pub fn new(summaries: Arc<Summaries>, observer: Option<EventObserver>) -> Self {
        Self { storage: salsa::Storage::new(observer), summaries, units: HashMap::default() }
    }

    /// Creates the input of a unit that has none yet.
    pub fn add_unit(&mut self, output: OutputId, module: &ModuleName, identity: Hash) -> Unit {
        let unit = Unit::new(self, output, identity, Arc::default());
        self.units.entry(output).or_default().insert(module.clone(), unit);
        unit
    }
}

#[salsa::db]
impl salsa::Database for Database {}

#[salsa::db]
impl Db for Database {
    fn summary(&self, content: &Hash) -> Arc<Summary> {
        self.summaries.get(content).map(|guard| Arc::clone(&guard)).unwrap_or_default()
    }

    fn unit(&self, output: OutputId, module: &ModuleName) -> Option<Unit> {
        self.units.get(&output)?.get(module).copied()
    }
}

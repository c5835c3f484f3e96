//! Sets the inputs of the queries, and asks for their results.

use std::sync::Arc;

use blake3::Hash;
use crdsmith_emit::Exports;
use crdsmith_model::ModuleName;
use foldhash::HashMap;
use salsa::Setter;

use crate::database::{Database, Db, EventObserver, File, OutputId, Package, Unit};
use crate::index::Index;
use crate::queries;
use crate::selection::Selection;
use crate::summary::Summaries;

/// The queries and their results, which live across runs.
///
/// salsa runs the readers of an input again whenever it is set, even to an equal value, so each setter compares first.
pub struct QueryGraph {
    db: Database,
    packages: HashMap<usize, PackageInputs>,
    /// The inputs of files that are gone. salsa never frees an input, so new files take these.
    spare_files: Vec<File>,
}

struct PackageInputs {
    package: Package,
    files_by_path: HashMap<String, File>,
}

/// Identifies one module in one output.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct UnitId(Unit);

/// What a unit is generated from, besides its own definitions.
pub struct LinkedUnit {
    /// Changes exactly when the unit must be generated again.
    pub key: Hash,
    /// The names that the unit takes from others.
    pub imports: Arc<Exports>,
}

impl QueryGraph {
    /// A graph that finds the summary of each file's content in `summaries`.
    pub fn new(summaries: Arc<Summaries>) -> Self {
        Self::observed(summaries, None)
    }

    pub(crate) fn observed(summaries: Arc<Summaries>, observer: Option<EventObserver>) -> Self {
        Self { db: Database::new(summaries, observer), packages: HashMap::default(), spare_files: Vec::new() }
    }

    /// Sets what the package at `position` consists of, and gives its index. Each file is a path and the hash of its
    /// content, which must have a summary.
    pub fn set_package<'a>(
        &mut self,
        position: usize,
        files: impl Iterator<Item = (&'a str, Hash)>,
        selection: &Selection,
    ) -> Arc<Index> {
        let (package, mut previous) = match self.packages.remove(&position) {
            Some(inputs) => (inputs.package, inputs.files_by_path),
            None => (Package::new(&self.db, Vec::new(), selection.clone()), HashMap::default()),
        };
        let mut files_by_path = HashMap::default();
        let mut ordered = Vec::new();
        for (path, content) in files {
            let file = self.set_file(previous.remove(path), content);
            ordered.push(file);
            files_by_path.insert(path.to_owned(), file);
        }
        self.spare_files.extend(previous.into_values());
        self.packages.insert(position, PackageInputs { package, files_by_path });

        if *package.files(&self.db) != ordered {
            package.set_files(&mut self.db).to(ordered);
        }
        if package.selection(&self.db) != selection {
            package.set_selection(&mut self.db).to(selection.clone());
        }
        Arc::clone(&queries::index(&self.db, package).index)
    }

    /// Sets the `identity` of a unit: a hash of all that it depends on besides definitions and imports.
    pub fn set_unit(&mut self, output: OutputId, module: &ModuleName, identity: Hash) -> UnitId {
        let Some(unit) = self.db.unit(output, module) else {
            return UnitId(self.db.add_unit(output, module, identity));
        };
        if *unit.identity(&self.db) != identity {
            unit.set_identity(&mut self.db).to(identity);
        }
        UnitId(unit)
    }

    /// A key that changes whenever the unit's exports may have. `None` if the package has no such module.
    pub fn exports_key(&self, UnitId(unit): UnitId, module: &ModuleName) -> Option<Hash> {
        Some(queries::exports_key(&self.db, self.module(unit, module)?, unit))
    }

    /// Sets the names that a unit gives to the types that other modules import.
    pub fn set_exports(&mut self, UnitId(unit): UnitId, exports: &Arc<Exports>) {
        if unit.exports(&self.db) != exports {
            unit.set_exports(&mut self.db).to(Arc::clone(exports));
        }
    }

    /// A unit's key and imports, once every unit of its output has been set. `None` if the package has no such module.
    pub fn link(&self, UnitId(unit): UnitId, module: &ModuleName) -> Option<LinkedUnit> {
        let module = self.module(unit, module)?;
        let key = *queries::unit_key(&self.db, module, unit);
        let imports = queries::imports_if_any(&self.db, module, unit).cloned().unwrap_or_default();
        Some(LinkedUnit { key, imports })
    }

    fn module(&self, unit: Unit, name: &ModuleName) -> Option<queries::Module<'_>> {
        let package = self.packages.get(&unit.output(&self.db).package)?.package;
        queries::index(&self.db, package).module(&self.db, name)
    }

    fn set_file(&mut self, existing: Option<File>, content: Hash) -> File {
        let Some(file) = existing.or_else(|| self.spare_files.pop()) else {
            return File::new(&self.db, content);
        };
        if *file.content(&self.db) != content {
            file.set_content(&mut self.db).to(content);
        }
        file
    }
}

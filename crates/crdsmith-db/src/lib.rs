//! The salsa queries that give each unit a key, which changes exactly when the unit must be regenerated.
//!
//! ```text
//! File{hash} -> definitions(file) -> index(package) -> members(module) -> unit_key(module, target)
//! ```
//!
//! Queries hold names and digests only, and never parse, write or use rayon. This crate knows no language: a target
//! is opaque text. A comment or a reformat stops at `definitions`, and `members` keeps a change of the index from
//! spreading to the modules that it leaves alone.

mod filter;
mod graph;
mod index;
mod queries;
mod summary;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use blake3::Hash;
use crdsmith_model::ModuleName;
pub use filter::Filter;
pub use index::{Index, Member, Spot};
use queries::{Database, File, Package};
use salsa::Setter;
pub use summary::{Entry, Outline, Summaries, Summary};

/// Changes whenever this crate's sources do.
pub const FINGERPRINT: &str = env!("CRDSMITH_FINGERPRINT");

/// Which definitions a package takes, and what it calls their modules.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    /// Which definitions.
    pub filter: Filter,
    /// Modules that the user named, by group.
    pub modules: BTreeMap<String, ModuleName>,
}

/// A package that a [`Planner`] has been told of.
#[derive(Clone, Copy)]
pub struct PackageId(Package);

/// One database, which lives across runs.
pub struct Planner {
    db: Database,
    packages: HashMap<usize, (Package, Vec<File>)>,
}

impl Planner {
    /// A planner that finds the summary of each file's content in `summaries`.
    pub fn new(summaries: Arc<Summaries>) -> Self {
        Self { db: Database::new(summaries, None), packages: HashMap::new() }
    }

    /// Says what the package in `slot` now consists of: files by content hash, which must have summaries.
    ///
    /// salsa never frees an input, so those of the last call are used again, by position. It re-runs the readers of
    /// any input that is set, so each is compared first.
    pub fn update(&mut self, slot: usize, contents: impl Iterator<Item = Hash>, selection: &Selection) -> PackageId {
        let db = &mut self.db;
        let (package, inputs) =
            self.packages.entry(slot).or_insert_with(|| (Package::new(db, Vec::new(), selection.clone()), Vec::new()));
        let (package, mut files) = (*package, Vec::new());
        for (position, hash) in contents.enumerate() {
            match inputs.get(position) {
                Some(file) if *file.content(db) != hash => _ = file.set_content(db).to(hash),
                Some(_) => {}
                None => inputs.push(File::new(db, hash)),
            }
            files.push(inputs[position]);
        }
        if *package.files(db) != files {
            package.set_files(db).to(files);
        }
        if package.selection(db) != selection {
            package.set_selection(db).to(selection.clone());
        }
        PackageId(package)
    }

    /// The package's modules and their members.
    pub fn index(&self, package: PackageId) -> Arc<Index> {
        queries::index(&self.db, package.0).clone()
    }

    /// The key of one module for one target.
    pub fn unit_key(&self, package: PackageId, module: &ModuleName, target: String) -> Hash {
        *queries::unit_key(&self.db, package.0, module.clone(), target)
    }
}

#[cfg(test)]
mod tests;

//! The database, its inputs and its queries.

use std::sync::Arc;

use blake3::{Hash, Hasher};
use crdsmith_model::{Links, ModuleName};

use crate::index::Definitions;
use crate::{Index, Member, Selection, Summaries};

pub(crate) type Observer = Box<dyn Fn(salsa::Event) + Send + Sync>;

#[salsa::db]
pub(crate) trait Db: salsa::Database {
    /// Reading this is no hidden input: a hash has one summary for ever.
    fn summaries(&self) -> &Summaries;
}

#[salsa::db]
pub(crate) struct Database {
    storage: salsa::Storage<Self>,
    summaries: Arc<Summaries>,
}

impl Database {
    pub fn new(summaries: Arc<Summaries>, observer: Option<Observer>) -> Self {
        Self { storage: salsa::Storage::new(observer), summaries }
    }
}

#[salsa::db]
impl salsa::Database for Database {}

#[salsa::db]
impl Db for Database {
    fn summaries(&self) -> &Summaries {
        &self.summaries
    }
}

#[salsa::input]
pub(crate) struct File {
    pub content: Hash,
}

#[salsa::input]
pub(crate) struct Package {
    pub files: Vec<File>,
    pub selection: Selection,
}

/// A file's summary without its positions.
#[salsa::tracked]
fn definitions(db: &dyn Db, file: File) -> Definitions {
    let summary = db.summaries().get(file.content(db)).map(|guard| Arc::clone(&guard)).unwrap_or_default();
    let errors = summary.problems.iter().filter(|problem| problem.diagnostic.is_error());
    Definitions {
        sound: summary.entries.iter().map(|entry| entry.outline.clone()).collect(),
        faulted: errors.filter_map(|problem| problem.gvk.clone()).collect(),
    }
}

#[salsa::tracked]
pub(crate) fn index(db: &dyn Db, package: Package) -> Arc<Index> {
    let files: Vec<_> = package.files(db).iter().map(|&file| definitions(db, file)).collect();
    Arc::new(crate::index::build(&files, package.selection(db)))
}

#[salsa::tracked]
fn members(db: &dyn Db, package: Package, module: ModuleName) -> Vec<Member> {
    index(db, package).modules.get(&module).cloned().unwrap_or_default()
}

#[salsa::tracked]
pub(crate) fn unit_key(db: &dyn Db, package: Package, module: ModuleName, target: String) -> Hash {
    let mut hasher = Hasher::new();
    hasher.update(target.as_bytes());
    for member in members(db, package, module) {
        hasher.update(b"\0").update(member.digest.as_bytes());
        if member.links != Links::default() {
            hasher.update(format!("{:?}", member.links).as_bytes());
        }
    }
    hasher.finalize()
}

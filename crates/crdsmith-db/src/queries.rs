//! The queries, from a file's definitions to a unit's key.
//!
//! Definitions and modules are tracked structs, whose fields salsa compares one by one. So although `index` covers a
//! whole package, a new index runs again only the queries of those modules whose own fields have changed.

use std::collections::BTreeMap;
use std::sync::Arc;

use blake3::{Hash, Hasher};
use crdsmith_emit::Exports;
use crdsmith_model::{Gvk, Import, Links, ModuleName, Role};

use crate::database::{Db, File, Package, Unit};
use crate::index::{Index, Member, SourceRef};
use crate::summary::{CopyTraits, Entry, Outline};

#[salsa::tracked]
pub(crate) struct Definition<'db> {
    /// Identifies the definition from one version of its file to the next.
    gvk: Gvk,
    #[tracked]
    outline: Outline,
    #[tracked]
    digest: Hash,
    #[tracked]
    traits: CopyTraits,
}

#[derive(PartialEq, Eq, salsa::SalsaValue)]
struct FileDefinitions<'db> {
    valid: Vec<Definition<'db>>,
    /// The definitions that have errors.
    invalid: Vec<Gvk>,
}

#[salsa::tracked]
pub(crate) struct Module<'db> {
    name: ModuleName,
    #[tracked]
    members: Vec<LinkedDefinition<'db>>,
    /// The types that the module imports, each with the module that exports it.
    #[tracked]
    imported_types: BTreeMap<Gvk, ModuleName>,
}

#[derive(PartialEq, Eq, salsa::SalsaValue)]
pub(crate) struct LinkedDefinition<'db> {
    definition: Definition<'db>,
    links: Links,
}

#[derive(PartialEq, Eq, salsa::SalsaValue)]
pub(crate) struct IndexedPackage<'db> {
    pub index: Arc<Index>,
    /// Sorted by name.
    modules: Vec<Module<'db>>,
}

impl<'db> IndexedPackage<'db> {
    pub fn module(&self, db: &'db dyn Db, name: &ModuleName) -> Option<Module<'db>> {
        let position = self.modules.binary_search_by(|module| module.name(db).cmp(name)).ok()?;
        Some(self.modules[position])
    }
}

/// A file's summary without its positions, so that a comment or a reformat changes nothing further.
#[salsa::tracked]
fn definitions<'db>(db: &'db dyn Db, file: File) -> FileDefinitions<'db> {
    let summary = db.summary(file.content(db));
    let track = |entry: &Entry| {
        Definition::new(db, entry.outline.gvk.clone(), entry.outline.clone(), entry.digest, entry.traits)
    };
    let errors = summary.problems.iter().filter(|problem| problem.diagnostic.is_error());
    FileDefinitions {
        valid: summary.entries.iter().map(track).collect(),
        invalid: errors.filter_map(|problem| problem.gvk.clone()).collect(),
    }
}

/// Looks beyond outlines only to compare copies, so an edit inside a schema does not run it again.
#[salsa::tracked]
pub(crate) fn index<'db>(db: &'db dyn Db, package: Package) -> IndexedPackage<'db> {
    let files: Vec<_> = package.files(db).iter().map(|&file| definitions(db, file)).collect();
    let mut valid = Vec::new();
    for (file, definitions) in files.iter().enumerate() {
        for (entry, definition) in definitions.valid.iter().enumerate() {
            valid.push((SourceRef { file, entry }, definition.outline(db)));
        }
    }
    let invalid: Vec<_> = files.iter().flat_map(|file| &file.invalid).collect();
    let definition_at = |source: SourceRef| files[source.file].valid[source.entry];
    let traits_of = |source| *definition_at(source).traits(db);
    let index = crate::index::build(&valid, &invalid, package.selection(db), traits_of);

    let mut exporters = BTreeMap::new();
    for (name, members) in &index.modules {
        exporters.extend(members.iter().filter(|member| member.links.is_exported).map(|member| (&member.gvk, name)));
    }
    let mut modules = Vec::new();
    for (name, members) in &index.modules {
        let link = |member: &Member| LinkedDefinition {
            definition: definition_at(member.source),
            links: member.links.clone(),
        };
        let imported = members.iter().flat_map(|member| &member.links.imports);
        let imported_types = imported.filter_map(|gvk| Some((gvk.clone(), ModuleName::clone(exporters.get(gvk)?))));
        modules.push(Module::new(db, name.clone(), members.iter().map(link).collect(), imported_types.collect()));
    }
    IndexedPackage { index: Arc::new(index), modules }
}

/// A digest of a module's definitions and their links, whichever files they are in.
#[salsa::tracked]
fn module_digest<'db>(db: &'db dyn Db, module: Module<'db>) -> Hash {
    let mut hasher = Hasher::new();
    for LinkedDefinition { definition, links } in module.members(db) {
        hasher.update(b"\0").update(definition.digest(db).as_bytes());
        if *links != Links::default() {
            hasher.update(format!("{links:?}").as_bytes());
        }
    }
    hasher.finalize()
}

/// Covers everything that a unit depends on except its imports, and so everything that its exports depend on.
pub(crate) fn exports_key(db: &dyn Db, module: Module<'_>, unit: Unit) -> Hash {
    Hasher::new().update(unit.identity(db).as_bytes()).update(module_digest(db, module).as_bytes()).finalize()
}

/// As [`imports`], but without the cost of a query for a module that imports nothing, as no module of CRDs does.
pub(crate) fn imports_if_any<'db>(db: &'db dyn Db, module: Module<'db>, unit: Unit) -> Option<&'db Arc<Exports>> {
    let has_imports = !module.imported_types(db).is_empty();
    has_imports.then(|| imports(db, module, unit))
}

/// The names that a unit takes from the other units of its output.
#[salsa::tracked]
fn imports<'db>(db: &'db dyn Db, module: Module<'db>, unit: Unit) -> Arc<Exports> {
    let mut imports = Exports::new();
    for (gvk, exporter) in module.imported_types(db) {
        let Some(exporter) = db.unit(*unit.output(db), exporter) else { continue };
        for role in [Role::Plain, Role::Patch] {
            let import = Import { gvk: gvk.clone(), role };
            if let Some(export) = exporter.exports(db).get(&import) {
                imports.insert(import, export.clone());
            }
        }
    }
    Arc::new(imports)
}

/// Changes exactly when the unit must be generated again.
#[salsa::tracked]
pub(crate) fn unit_key<'db>(db: &'db dyn Db, module: Module<'db>, unit: Unit) -> Hash {
    let key = exports_key(db, module, unit);
    match imports_if_any(db, module, unit) {
        Some(imports) => Hasher::new().update(key.as_bytes()).update(format!("{imports:?}").as_bytes()).finalize(),
        None => key,
    }
}

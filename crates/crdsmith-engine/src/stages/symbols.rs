//! The names that a package's SDKs would have, for commands that write no SDK.
//!
//! ```text
//! let (package, errors) = LoadedPackage::load(catalog, reader, |gvk| &*gvk.kind == "Widget");
//! let symbols = package.in_language(emitter).symbols(package.modules());
//! ```

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crdsmith_diagnostic::Diagnostic;
use crdsmith_emit::{Emitter, Exports, Symbols, module_names};
use crdsmith_model::{Gvk, Links, Member, Module, ModuleName, Options};
use crdsmith_schema::Definition;

use crate::stages::catalog::Catalog;
use crate::stages::reader::Reader;

/// Some modules of a package, with their definitions. It borrows nothing, so it can outlive its catalog.
pub(crate) struct LoadedPackage {
    pub options: Options,
    /// Every module of the package, loaded or not, in the order in which they choose their names in a language.
    all_modules: Vec<ModuleName>,
    members: BTreeMap<ModuleName, Vec<(Arc<Definition>, Links)>>,
}

/// The SDK of a [`LoadedPackage`] in one language.
pub(crate) struct Sdk<'a> {
    package: &'a LoadedPackage,
    emitter: &'a dyn Emitter,
    module_names: BTreeMap<&'a ModuleName, String>,
    exports: Exports,
}

impl LoadedPackage {
    /// Loads each module that has a chosen definition, and the modules whose types those import. Also gives the errors
    /// of files that can no longer be read.
    pub fn load(
        catalog: &Catalog<'_>,
        reader: &Reader<'_>,
        is_chosen: impl Fn(&Gvk) -> bool,
    ) -> (Self, Vec<Diagnostic>) {
        let modules = chosen_and_imported_modules(catalog, is_chosen);
        let all_members = modules.iter().flat_map(|module| catalog.members(module));
        let errors = reader.load(all_members.map(|member| catalog.file(member.source)));

        let mut members = BTreeMap::new();
        for module in modules {
            let loaded = catalog.members(module).iter().filter_map(|member| {
                Some((reader.definition(catalog.file(member.source), member.source.entry)?, member.links.clone()))
            });
            members.insert(module.clone(), loaded.collect());
        }
        let all_modules = catalog.index.modules_in_naming_order().into_iter().cloned().collect();
        (Self { options: catalog.options.model.clone(), all_modules, members }, errors)
    }

    /// The modules that are loaded.
    pub fn modules(&self) -> impl Iterator<Item = &ModuleName> {
        self.members.keys()
    }

    pub fn members(&self, module: &ModuleName) -> &[(Arc<Definition>, Links)] {
        self.members.get(module).map_or(&[], Vec::as_slice)
    }

    /// Settles the names of the modules, and of the types that modules import from each other.
    pub fn in_language<'a>(&'a self, emitter: &'a dyn Emitter) -> Sdk<'a> {
        let modules: Vec<_> = self.all_modules.iter().collect();
        let names = module_names(emitter, &modules).into_iter().map(|settled| settled.name.into_owned());
        let module_names: BTreeMap<_, _> = modules.iter().copied().zip(names).collect();
        let mut exports = Exports::new();
        for (module, name) in &module_names {
            if self.members(module).iter().any(|(_, links)| links.is_exported) {
                exports.extend(emitter.exports(name, &self.model(module)));
            }
        }
        Sdk { package: self, emitter, module_names, exports }
    }

    pub fn model(&self, module: &ModuleName) -> Module<'_> {
        let members = self.members(module).iter().map(|(definition, links)| Member { definition, links });
        Module::build(members, &self.options)
    }
}

impl Sdk<'_> {
    /// What the language calls a module.
    pub fn module_name(&self, module: &ModuleName) -> Option<&str> {
        self.module_names.get(module).map(String::as_str)
    }

    /// The public names of some loaded modules.
    pub fn symbols<'m>(&self, modules: impl IntoIterator<Item = &'m ModuleName>) -> Symbols {
        let of_module = |module: &ModuleName| {
            Some(self.emitter.symbols(self.module_name(module)?, &self.package.model(module), &self.exports))
        };
        modules.into_iter().filter_map(of_module).collect()
    }
}

fn chosen_and_imported_modules<'a>(
    catalog: &'a Catalog<'_>,
    is_chosen: impl Fn(&Gvk) -> bool,
) -> BTreeSet<&'a ModuleName> {
    let mut module_of = BTreeMap::new();
    for (module, members) in &catalog.index.modules {
        module_of.extend(members.iter().map(|member| (&member.gvk, module)));
    }
    let mut pending: Vec<_> = module_of.iter().filter(|(gvk, _)| is_chosen(gvk)).map(|(_, &module)| module).collect();
    let mut modules = BTreeSet::new();
    while let Some(module) = pending.pop() {
        if modules.insert(module) {
            let imports = catalog.members(module).iter().flat_map(|member| &member.links.imports);
            pending.extend(imports.filter_map(|gvk| module_of.get(gvk).copied()));
        }
    }
    modules
}

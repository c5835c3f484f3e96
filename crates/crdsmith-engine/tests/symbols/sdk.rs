//! Generates an SDK in memory, with its symbols.

use std::collections::{BTreeMap, BTreeSet};

use crdsmith_emit::{Collected, Exports, Symbols, module_names};
use crdsmith_engine::registry;
use crdsmith_model::{Gvk, Links, Member, Module, ModuleName, Options, assign_modules};
use crdsmith_schema::{Definition, Form};

pub struct Sdk {
    pub symbols: Symbols,
    /// The paths and text of the modules' files.
    pub files: Vec<(String, String)>,
}

/// `fixture` is a path from the root of the repository.
pub fn generate(language: &str, fixture: &str, strict: bool) -> Sdk {
    let bytes = std::fs::read(format!("{}/../../{fixture}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let parsed = crdsmith_schema::parse(&bytes);
    let definitions: Vec<&Definition> = parsed.definitions.iter().map(|located| &located.definition).collect();
    let gvks: BTreeSet<&Gvk> = definitions.iter().map(|definition| &definition.gvk).collect();

    // Any definition of an OpenAPI document may use any other.
    let imports = gvks.iter().copied().cloned().collect();
    let openapi_links = Links { imports, is_referenced: true, is_exported: true, ..Links::default() };
    let crd_links = Links::default();
    let assignment = assign_modules(&gvks, &BTreeMap::new());
    let mut members = BTreeMap::<&ModuleName, Vec<Member<'_>>>::new();
    for definition in definitions {
        let links = if definition.form == Form::Crd { &crd_links } else { &openapi_links };
        members.entry(&assignment.modules[&definition.gvk.group]).or_default().push(Member { definition, links });
    }

    let emitter = registry::languages().find(|backend| backend.key == language).unwrap().default_emitter().unwrap();
    let options = Options { strict, ..Options::default() };
    let names = module_names(&*emitter, &members.keys().copied().collect::<Vec<_>>());
    let models = members.into_values().map(|members| Module::build(members, &options));
    let modules: Vec<(&str, Module<'_>)> = names.iter().map(|settled| &*settled.name).zip(models).collect();
    let exports: Exports = modules.iter().flat_map(|(name, module)| emitter.exports(name, module)).collect();
    let mut sink = Collected::default();
    for (name, module) in &modules {
        emitter.unit(name, module, &exports, &mut sink);
    }
    let symbols = modules.iter().map(|(name, module)| emitter.symbols(name, module, &exports)).collect();
    Sdk { symbols, files: sink.files }
}

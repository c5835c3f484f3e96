//! Compares the names in the SDKs of two packages, a module and a language at a time.

use std::collections::{BTreeMap, BTreeSet};

use crdsmith_diff::{SdkChange, compare_sdks};
use crdsmith_emit::Emitter;
use crdsmith_model::{Gvk, ModuleName};
use rayon::prelude::*;

use crate::language::Language;
use crate::options::{InvalidOptions, Output, Package};
use crate::prepare::Prepared;
use crate::stages::symbols::LoadedPackage;

/// One language, with the options that the old and the new package have for it.
pub(crate) struct LanguagePair {
    key: &'static str,
    emitters: [Box<dyn Emitter>; 2],
    have_equal_options: bool,
}

impl LanguagePair {
    /// The languages of the new package's outputs, or every language if it has none.
    pub fn all(old: &Package, new: &Package) -> Result<Vec<Self>, InvalidOptions> {
        let mut new_outputs = new.outputs.clone();
        if new_outputs.is_empty() {
            new_outputs = Language::all().into_iter().map(|language| Output::new(".", language)).collect();
        }
        let old_outputs: Vec<Output> = new_outputs.iter().map(|output| predecessor(output, old).clone()).collect();
        let emitters = emitters_of(old, &old_outputs)?.into_iter().zip(emitters_of(new, &new_outputs)?);
        let pairs = emitters.zip(old_outputs.iter().zip(&new_outputs)).map(|(emitters, (before, after))| Self {
            key: after.language.facts().key,
            emitters: emitters.into(),
            have_equal_options: before.language == after.language,
        });
        Ok(pairs.collect())
    }
}

/// The old package's output in the same language, if it has one, and preferably in the same folder.
fn predecessor<'a>(output: &'a Output, old: &'a Package) -> &'a Output {
    let in_language = old.outputs.iter().filter(|before| before.language.facts().key == output.language.facts().key);
    in_language.min_by_key(|before| before.path != output.path).unwrap_or(output)
}

fn emitters_of(package: &Package, outputs: &[Output]) -> Result<Vec<Box<dyn Emitter>>, InvalidOptions> {
    let mut package = package.clone();
    (package.outputs, package.schema_path) = (outputs.to_vec(), None);
    Ok(Prepared::new(&package)?.outputs.into_iter().map(|output| output.emitter).collect())
}

/// The changes of each language, in the order of `languages`.
pub(crate) fn compare(old: &LoadedPackage, new: &LoadedPackage, languages: &[LanguagePair]) -> Vec<SdkChange> {
    let successors = successors(old, new);
    let in_language = |language: &LanguagePair| -> Vec<SdkChange> {
        let (old_sdk, new_sdk) = (old.in_language(&*language.emitters[0]), new.in_language(&*language.emitters[1]));
        let is_unchanged = |module: &ModuleName| {
            language.have_equal_options
                && old.options == new.options
                && old_sdk.module_name(module) == new_sdk.module_name(module)
                && old.members(module) == new.members(module)
        };
        let changed = successors.par_iter().filter(|(module, heirs)| !heirs.is_empty() && !is_unchanged(module));
        let changes = changed.flat_map_iter(|(module, heirs)| {
            compare_sdks(language.key, &old_sdk.symbols([*module]), &new_sdk.symbols(heirs.iter().copied()))
        });
        changes.collect()
    };
    languages.par_iter().flat_map_iter(in_language).collect()
}

/// Each old module, with the new modules that have its definitions. A module may be renamed or split.
fn successors<'a>(old: &'a LoadedPackage, new: &'a LoadedPackage) -> Vec<(&'a ModuleName, BTreeSet<&'a ModuleName>)> {
    let mut new_modules = BTreeMap::<&Gvk, &ModuleName>::new();
    for module in new.modules() {
        new_modules.extend(new.members(module).iter().map(|(definition, _)| (&definition.gvk, module)));
    }
    let heirs_of = |module: &ModuleName| {
        old.members(module).iter().filter_map(|(definition, _)| new_modules.get(&definition.gvk).copied()).collect()
    };
    old.modules().map(|module| (module, heirs_of(module))).collect()
}

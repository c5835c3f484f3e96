//! Decides every name, member and type of one version of a module. The printers only lay these out.

mod members;
pub(crate) mod names;
mod resource;
mod shared;
mod spelling;
mod types;

use crdsmith_emit::{Export, Exports, ModuleVersion, TypeNames, Warning, imported};
use crdsmith_model::{Api, Side};

pub(crate) use members::{Interface, Member};
pub(crate) use resource::ResourceClass;
pub(crate) use spelling::{Speller, TypeImport};
pub(crate) use types::TypeFile;

/// One version of a module, ready to print.
pub(crate) struct Lowered<'a> {
    pub names: VersionNames<'a>,
    /// In the order of `Api::resources`.
    pub resources: Vec<ResourceClass<'a>>,
    /// The inputs, then the outputs.
    pub type_files: [TypeFile<'a>; 2],
}

/// The names that the spelling of a type needs.
pub(crate) struct VersionNames<'a> {
    pub api: &'a Api<'a>,
    /// `<module>/<version>`.
    pub folder: String,
    /// A type has the same name as an input and as an output.
    pub types: TypeNames<'a>,
    /// In the order of `Api::imports`.
    pub imports: Vec<Export>,
}

pub(crate) fn lower<'a>(source: ModuleVersion<'a>, imports: &Exports, warnings: &mut Vec<Warning>) -> Lowered<'a> {
    let api = source.api;
    let names = VersionNames {
        api,
        folder: names::version_folder(source),
        types: names::types(api, warnings),
        imports: imported(api, imports),
    };
    let resources = resource::lower_all(&names, warnings);
    let type_files = Side::BOTH.map(|side| types::lower(&names, side));
    Lowered { names, resources, type_files }
}

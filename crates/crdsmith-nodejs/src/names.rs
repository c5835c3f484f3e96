//! Settles the names of modules, versions, classes, files and types.

use crdsmith_emit::{
    Export, Exports, Namespace, Scope, Sink, TypeNames, as_is, file_stem, folder_identifier, imported,
};
use crdsmith_model::{Api, ModuleName, TypeId};

/// The root exports these, or has a folder of the name, itself.
const ROOT_NAMES: [&str; 6] = ["Provider", "ProviderArgs", "bin", "meta", "node_modules", "types"];

/// What a module may not declare.
const RESERVED_WORDS: &str = "arguments await break case catch class const continue debugger default delete do else \
    enum eval export extends false finally for function if implements import in instanceof interface let new null \
    package private protected public return static super switch this throw true try typeof var void while with yield";

pub(crate) fn module(name: &ModuleName) -> String {
    let lowercase = name.to_lowercase();
    if ROOT_NAMES.iter().any(|taken| *taken == &**name || *taken == lowercase) {
        format!("{name}_")
    } else {
        folder(name)
    }
}

fn folder(name: &str) -> String {
    folder_identifier(name, |name| name == "node_modules" || RESERVED_WORDS.split(' ').any(|word| word == name))
}

pub(crate) struct ApiNames<'a> {
    pub version: String,
    /// `<module>/<version>`.
    pub folder: String,
    /// In the order of `Api::resources`.
    pub resources: Vec<ResourceNames>,
    /// In the order of `Api::imports`.
    pub imports: Vec<Export>,
    types: TypeNames<'a>,
}

pub(crate) struct ResourceNames {
    pub class: String,
    pub args: String,
    pub file: String,
}

impl<'a> ApiNames<'a> {
    pub fn settle(module: &str, api: &'a Api<'a>, imports: &Exports, sink: &mut dyn Sink) -> Self {
        let version = folder(api.version);
        let types =
            Namespace::new(api, Scope::new(&[]), sink).types(|named| named.is_input || named.is_any_output, as_is);
        let (resources, imports) = (resources(api, sink), imported(api, imports));
        Self { folder: format!("{module}/{version}"), version, resources, imports, types }
    }

    pub fn of(&self, id: TypeId) -> &str {
        &self.types[id]
    }
}

fn resources<'a>(api: &'a Api<'a>, sink: &mut dyn Sink) -> Vec<ResourceNames> {
    let mut exports = Namespace::new(api, Scope::new(&[]), sink);
    let classes = exports.resources(as_is);
    let args = exports.arguments(&classes);
    let mut folder = Namespace::new(api, Scope::of_files(&["index"]), sink);
    let files = folder.for_resources(&classes, file_stem, |class| file_stem(class) + "_");
    let names = classes.into_iter().zip(args).zip(files);
    names
        .map(|((class, args), file)| ResourceNames { class: class.into(), args: args.into(), file: file.into() })
        .collect()
}

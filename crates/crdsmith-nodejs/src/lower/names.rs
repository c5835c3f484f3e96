//! Settles the names of modules, versions, classes, files and types.

use crdsmith_emit::{ModuleVersion, Namespace, Scope, TypeNames, Warning, as_is, file_stem, folder_identifier};
use crdsmith_model::{Api, ModuleName, Side};

/// The names that the SDK's root already has as an export or a folder.
const ROOT_NAMES: [&str; 6] = ["Provider", "ProviderArgs", "bin", "meta", "node_modules", "types"];

/// The words that an ES module may not declare.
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

/// The name of a module's or version's folder, under which its parent also exports it.
pub(crate) fn folder(name: &str) -> String {
    folder_identifier(name, |name| name == "node_modules" || RESERVED_WORDS.split(' ').any(|word| word == name))
}

pub(crate) fn version_folder(source: ModuleVersion<'_>) -> String {
    format!("{}/{}", source.module, source.version)
}

/// The name of the files that hold one side's types, here and in the official SDK.
pub(crate) fn side_file(side: Side) -> &'static str {
    side.pick("input", "output")
}

pub(crate) fn types<'a>(api: &'a Api<'a>, warnings: &mut Vec<Warning>) -> TypeNames<'a> {
    Namespace::new(api, Scope::new(&[]), warnings).types(|named| named.is_input || named.is_any_output, as_is)
}

pub(crate) struct ResourceNames {
    pub class: String,
    /// The interface of the constructor's arguments.
    pub args: String,
    /// The file that holds both, without its extension.
    pub file: String,
}

/// In the order of `Api::resources`.
pub(super) fn resources<'a>(api: &'a Api<'a>, warnings: &mut Vec<Warning>) -> Vec<ResourceNames> {
    let mut exports = Namespace::new(api, Scope::new(&[]), warnings);
    let classes = exports.resources(as_is);
    let args = exports.arguments(&classes);
    let mut folder = Namespace::new(api, Scope::of_files(&["index"]), warnings);
    let files = folder.for_resources(&classes, file_stem, |class| file_stem(class) + "_");
    let names = classes.into_iter().zip(args).zip(files);
    names
        .map(|((class, args), file)| ResourceNames { class: class.into(), args: args.into(), file: file.into() })
        .collect()
}

//! The C# back end: a pure function from a model to a project with a file for each Kind.
//!
//! `lower` decides every name and type, `lowered` is the result, and `print` and `symbols` only read that result.
//!
//! A CRD can give a class or a namespace any name, so generated code refers to everything that it does not declare
//! through `global::`. Generic types such as `Input<T>` cannot be hidden, because no generated class is generic.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)] // No file access: see clippy.toml.

mod lower;
mod lowered;
mod options;
mod print;
mod program;
mod symbols;
mod syntax;

use crdsmith_emit::{
    Backend, Export, Exports, ModuleVersion, Packaging, Release, Sink, Symbol, SymbolTable, Warning, crd_set,
};
use crdsmith_model::{Module, ModuleName, TypeId};

use crate::lower::names::ClassNames;
use crate::lower::namespaces;
use crate::lowered::CsharpApi;
pub use crate::options::{Dotnet, FINGERPRINT, emitter};
pub use crate::program::PRINTER;

struct DotnetBackend {
    /// What every namespace starts with, `Pulumi` by default.
    root: String,
    /// The name of the project and its assembly, and the namespace above its resources: `Pulumi.Crds` by default.
    name: String,
    release: Release,
}

impl Packaging for DotnetBackend {
    fn module_name(&self, name: &ModuleName) -> String {
        crd_set::module_name_beside(&self.release, namespaces::module(name))
    }

    fn root(&self, _modules: &[&str], sink: &mut dyn Sink) {
        print::project::write(self, sink);
    }

    fn dependency_name(&self) -> Option<String> {
        Some(self.name.clone())
    }

    fn yields(&self, path: &str) -> bool {
        path == ".gitignore"
    }

    fn crd_set_symbol(&self) -> Option<Symbol> {
        self.release.with_crds.then(|| Symbol::new(&self.name, "CrdSet"))
    }

    fn crds(&self, module: &str, json: &str, sink: &mut dyn Sink) {
        sink.file(format!("{module}/crds.json"), crd_set::json_file(json));
    }

    fn module_of(&self, path: &str) -> Option<String> {
        path.split_once('/').map(|(folder, _)| folder.to_owned())
    }

    fn left_by_crd2pulumi(&self, path: &str) -> Vec<String> {
        if !path.ends_with(".cs") {
            return Vec::new();
        }
        let mut paths = vec![path.to_owned()];
        if path == "Utilities.cs" {
            let unmarked = ["KubernetesResource.cs", "README.md", "logo.png", "pulumi-plugin.json", "version.txt"];
            paths.extend(unmarked.map(String::from));
            paths.push(format!("{}.csproj", self.name));
        }
        // The folders of a module and of its versions each have a README.
        paths.extend(path.match_indices('/').take(2).map(|(at, _)| format!("{}/README.md", &path[..at])));
        paths
    }
}

impl Backend for DotnetBackend {
    type Lowered<'a> = CsharpApi<'a>;

    fn version_names(&self, module: &Module<'_>) -> Vec<String> {
        namespaces::versions(&module.apis)
    }

    fn exporter<'a>(&'a self, source: ModuleVersion<'a>) -> impl Fn(TypeId) -> Export + 'a {
        let names = ClassNames::settle(self, source, &Exports::new(), &mut Vec::new());
        move |id| names.export(id)
    }

    fn lower<'a>(&'a self, source: ModuleVersion<'a>, imports: &Exports, warnings: &mut Vec<Warning>) -> CsharpApi<'a> {
        let names = ClassNames::settle(self, source, imports, warnings);
        lower::lower(&names, warnings)
    }

    fn print(&self, lowered: &CsharpApi<'_>, sink: &mut dyn Sink) {
        print::write_files(lowered, sink);
    }

    fn list_symbols(&self, lowered: &CsharpApi<'_>, table: &mut SymbolTable<'_>) {
        symbols::list(lowered, table);
    }
}

//! The Java back end: a pure function from a model to a Maven project with a file for each public class.
//!
//! `lower` decides every name and type, `lowered` is the result, and `print` and `symbols` only read that result.
//!
//! Java has no aliases, so every type is declared in full. Sources are ASCII, so they compile under any encoding.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)] // No file access: see clippy.toml.

mod library;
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
use crate::lower::packages::{self, PackageRoots};
use crate::lowered::{JavaApi, SOURCES};
pub use crate::options::{FINGERPRINT, Java, JavaLayout, emitter};
pub use crate::program::PRINTER;

struct JavaBackend {
    roots: PackageRoots,
    release: Release,
}

impl Packaging for JavaBackend {
    fn module_name(&self, name: &ModuleName) -> String {
        crd_set::module_name_beside(&self.release, packages::module(name))
    }

    fn root(&self, modules: &[&str], sink: &mut dyn Sink) {
        print::root::write(&self.roots, &self.release, sink);
        if self.release.with_crds {
            print::crd_set::component(&self.roots.sdk, modules, sink);
        }
    }

    fn crd_set_symbol(&self) -> Option<Symbol> {
        self.release.with_crds.then(|| Symbol::new(&self.roots.sdk, "CrdSet"))
    }

    fn crds(&self, module: &str, json: &str, sink: &mut dyn Sink) {
        print::crd_set::data(&self.roots.sdk, module, json, sink);
    }

    fn dependency_name(&self) -> Option<String> {
        Some(format!("{}:{}", self.roots.group_id, self.roots.artifact_id))
    }

    fn module_of(&self, path: &str) -> Option<String> {
        self.roots.module_of(path).map(str::to_owned)
    }

    /// crd2pulumi writes no build file, so its users have their own.
    fn yields(&self, path: &str) -> bool {
        path == "pom.xml"
    }

    fn left_by_crd2pulumi(&self, path: &str) -> Vec<String> {
        let mut paths = Vec::new();
        if (path.starts_with(SOURCES) && path.ends_with(".java")) || matches!(path, "build.gradle" | "settings.gradle")
        {
            paths.push(path.to_owned());
        }
        // If these files stayed, Pulumi would look for a provider plugin named after the package.
        if let Some(folder) = path.strip_prefix(SOURCES).and_then(|it| it.strip_suffix("/Utilities.java")) {
            paths.extend(["version.txt", "plugin.json"].map(|file| format!("src/main/resources/{folder}/{file}")));
            paths.push("README.md".into());
        }
        paths
    }
}

impl Backend for JavaBackend {
    type Lowered<'a> = JavaApi<'a>;

    fn version_names(&self, module: &Module<'_>) -> Vec<String> {
        packages::versions(module)
    }

    fn exporter<'a>(&'a self, source: ModuleVersion<'a>) -> impl Fn(TypeId) -> Export + 'a {
        let names = ClassNames::settle(&self.roots, source, &Exports::new(), &mut Vec::new());
        move |id| names.export(id)
    }

    fn lower<'a>(&'a self, source: ModuleVersion<'a>, imports: &Exports, warnings: &mut Vec<Warning>) -> JavaApi<'a> {
        let names = ClassNames::settle(&self.roots, source, imports, warnings);
        lower::lower(&names, warnings)
    }

    fn print(&self, lowered: &JavaApi<'_>, sink: &mut dyn Sink) {
        print::write_files(lowered, sink);
    }

    fn list_symbols(&self, lowered: &JavaApi<'_>, table: &mut SymbolTable<'_>) {
        symbols::list(lowered, table);
    }
}

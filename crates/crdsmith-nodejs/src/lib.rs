//! The TypeScript emitter: a pure function from a model to `.ts` files, or to `.js` and `.d.ts` files.
//!
//! Both forms come from the same printers, which ask their [`Dialect`](print::source::Dialect) what to leave out.
//! Members keep their wire names, so only classes, types, files and modules have names to settle.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)] // No file access: see clippy.toml.

mod lower;
mod options;
mod print;
mod program;
mod symbols;
mod syntax;

use crdsmith_emit::{
    Backend, Export, Exports, ModuleVersion, Packaging, Release, Sink, Symbol, SymbolTable, Warning, crd_set,
};
use crdsmith_model::{Api, Module, ModuleName, TypeId};

use crate::lower::{Lowered, names};
pub use crate::options::{FINGERPRINT, Nodejs, emitter};
use crate::print::source::Form;
use crate::print::{indexes, manifest, root};
pub use crate::program::PRINTER;

struct Package {
    scope: String,
    name: String,
    form: Form,
    registry: Option<String>,
    release: Release,
}

impl Package {
    fn npm_name(&self) -> String {
        format!("@{}/{}", self.scope, self.name)
    }
}

impl Packaging for Package {
    fn module_name(&self, name: &ModuleName) -> String {
        crd_set::module_name_beside(&self.release, names::module(name))
    }

    fn root(&self, modules: &[&str], sink: &mut dyn Sink) {
        root::write(self, modules, sink);
        manifest::write(self, sink);
    }

    fn dependency_name(&self) -> Option<String> {
        Some(self.npm_name())
    }

    fn yields(&self, path: &str) -> bool {
        path == ".gitignore"
    }

    fn crd_set_symbol(&self) -> Option<Symbol> {
        self.release.with_crds.then(|| Symbol::new("crdSet", "CrdSet"))
    }

    fn crds(&self, module: &str, json: &str, sink: &mut dyn Sink) {
        print::crd_set::data(self.form, module, json, sink);
    }

    fn module_of(&self, path: &str) -> Option<String> {
        let (folder, _) = path.strip_prefix("types/").unwrap_or(path).split_once('/')?;
        (!matches!(folder, "bin" | "meta")).then(|| folder.to_owned())
    }

    fn left_by_crd2pulumi(&self, path: &str) -> Vec<String> {
        let mut paths = Vec::new();
        if let Some(stem) = path.strip_suffix(".js") {
            paths.extend([".js", ".js.map", ".d.ts", ".d.ts.map"].map(|extension| format!("{stem}{extension}")));
        } else if path.ends_with(".ts") {
            paths.push(path.to_owned());
        }
        if matches!(path, "index.ts" | "utilities.ts") {
            let unmarked = ["README.md", "bin/package.json", "package.json", "scripts/postinstall.js", "tsconfig.json"];
            paths.extend(unmarked.map(String::from));
            // crd2pulumi adds `meta/v1.ts` by itself, without the header that Pulumi's generator writes.
            let meta =
                ["meta/v1.ts", "bin/meta/v1.js", "bin/meta/v1.js.map", "bin/meta/v1.d.ts", "bin/meta/v1.d.ts.map"];
            paths.extend(meta.map(String::from));
        }
        paths
    }

    fn rebuild_advice(&self, path: &str) -> Option<&'static str> {
        let advice = if self.form == Form::Compiled {
            "this SDK needs no rebuild, but run `npm install` again in each project that depends on it"
        } else {
            "rebuild `bin/`: run `npm install` and `npm run build` in this folder"
        };
        path.starts_with("bin/").then_some(advice)
    }
}

impl Backend for Package {
    type Lowered<'a> = Lowered<'a>;

    fn version_names(&self, module: &Module<'_>) -> Vec<String> {
        module.apis.iter().map(|api| names::folder(api.version)).collect()
    }

    fn exporter<'a>(&'a self, source: ModuleVersion<'a>) -> impl Fn(TypeId) -> Export + 'a {
        let folder = names::version_folder(source);
        let types = names::types(source.api, &mut Vec::new());
        move |id| Export::new(&folder, &types[id])
    }

    fn lower<'a>(&'a self, source: ModuleVersion<'a>, imports: &Exports, warnings: &mut Vec<Warning>) -> Lowered<'a> {
        lower::lower(source, imports, warnings)
    }

    fn print(&self, lowered: &Lowered<'_>, sink: &mut dyn Sink) {
        print::version(self, lowered, sink);
    }

    fn print_module(&self, name: &str, module: &Module<'_>, versions: &[String], sink: &mut dyn Sink) {
        indexes::module(self.form, name, versions, sink);
        if module.apis.iter().flat_map(Api::types).any(|(_, named)| named.is_built_in) {
            indexes::of_built_in_types(self.form, name, versions, sink);
        }
    }

    fn list_symbols(&self, lowered: &Lowered<'_>, table: &mut SymbolTable<'_>) {
        symbols::list(lowered, table);
    }
}

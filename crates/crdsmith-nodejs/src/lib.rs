//! The TypeScript emitter: a pure function from a model to `.ts` files, or to `.js` and `.d.ts` files.
//!
//! Both forms come from the same printers, which ask their [`Dialect`](source::Dialect) what to leave out. Members
//! keep their wire names, so only classes, types, files and modules have names to settle.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)] // No file access: see clippy.toml.

mod indexes;
mod manifest;
mod names;
mod options;
mod resource;
mod root;
mod source;
mod syntax;
mod types;

use crdsmith_emit::{Collected, Emitter, Export, Exports, Packaging, Release, Sink, exports_of};
use crdsmith_model::{Api, Module, ModuleName};

use crate::names::ApiNames;
pub use crate::options::{FINGERPRINT, Nodejs, emitter};
use crate::source::Form;

struct Package {
    scope: String,
    name: String,
    form: Form,
    registry: Option<String>,
    release: Release,
}

impl Packaging for Package {
    fn module_name(&self, name: &ModuleName) -> String {
        names::module(name)
    }

    fn root(&self, modules: &[&str], sink: &mut dyn Sink) {
        root::write(self, modules, sink);
        manifest::write(self, sink);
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
        }
        paths
    }
}

impl Emitter for Package {
    fn exports(&self, name: &str, module: &Module<'_>) -> Exports {
        let exports = module.apis.iter().flat_map(|api| {
            let names = ApiNames::settle(name, api, &Exports::new(), &mut Collected::default());
            exports_of(api, move |id| Export::new(&names.folder, names.of(id)))
        });
        exports.collect()
    }

    fn unit(&self, name: &str, module: &Module<'_>, imports: &Exports, sink: &mut dyn Sink) {
        let mut versions = Vec::new();
        for api in &module.apis {
            let names = ApiNames::settle(name, api, imports, sink);
            for (resource, own) in api.resources.iter().zip(&names.resources) {
                resource::write(self.form, api, &names, resource, own, sink);
            }
            indexes::version(self, api, &names, sink);
            types::write(self.form, api, &names, sink);
            versions.push(names.version);
        }
        indexes::module(self.form, name, &versions, sink);
        if module.apis.iter().flat_map(Api::types).any(|(_, named)| named.is_built_in) {
            indexes::of_built_in_types(self.form, name, &versions, sink);
        }
    }
}

//! The Python emitter: a pure function from a model to a package and its `pyproject.toml`.
//!
//! Types are annotated classes from which Pulumi's runtime makes constructors and properties, so a field takes one
//! line. Every `__init__.py` loads its exports on first use, and a module holds only types that the same Kinds use.

mod annotation;
mod classes;
mod indexes;
mod layout;
mod members;
mod names;
mod options;
mod pep440;
mod resource;
mod root;
mod source;
mod syntax;
mod types;

use crdsmith_emit::{Collected, Emitter, Export, Exports, Packaging, Release, Sink, exports_of};
use crdsmith_model::{Module, ModuleName, Side};

use crate::layout::Layout;
use crate::names::ApiNames;
pub use crate::options::{Python, emitter};

struct Package {
    name: String,
    release: Release,
}

impl Packaging for Package {
    fn unit_identity(&self) -> String {
        format!("python {} {}", env!("CRDSMITH_FINGERPRINT"), self.name)
    }

    fn module_name(&self, name: &ModuleName) -> String {
        names::module(name)
    }

    fn root(&self, modules: &[&str], sink: &mut dyn Sink) {
        indexes::package(&self.name, modules, sink);
        root::write(self, sink);
    }

    fn module_of(&self, path: &str) -> Option<String> {
        let (folder, _) = path.strip_prefix(&self.name)?.strip_prefix('/')?.split_once('/')?;
        (folder != "meta").then(|| folder.to_owned())
    }

    fn left_by_crd2pulumi(&self, path: &str) -> Vec<String> {
        let mut paths = Vec::new();
        if path.ends_with(".py") {
            paths.push(path.to_owned());
        }
        if let Some(package) = path.strip_suffix("/_utilities.py") {
            paths.extend(["README.md", "pulumi-plugin.json", "py.typed"].map(|file| format!("{package}/{file}")));
            paths.push("pyproject.toml".into());
        }
        paths
    }
}

impl Emitter for Package {
    fn exports(&self, name: &str, module: &Module<'_>) -> Exports {
        let exports = module.apis.iter().flat_map(|api| {
            let names = ApiNames::settle(name, api, &Exports::new(), &mut Collected::default());
            exports_of(api, move |id| Export {
                home: names.folder.replace('/', "."),
                input: names.of(id, Side::Input).into(),
                output: names.of(id, Side::Output).into(),
                containers: None,
            })
        });
        exports.collect()
    }

    fn unit(&self, name: &str, module: &Module<'_>, imports: &Exports, sink: &mut dyn Sink) {
        let folder = format!("{}/{name}", self.name);
        let mut versions = Vec::new();
        for api in &module.apis {
            let names = ApiNames::settle(&folder, api, imports, sink);
            let [inputs, outputs] = [Side::Input, Side::Output].map(|side| Layout::of(api, side));
            for (resource, own) in api.resources.iter().zip(&names.resources) {
                resource::write(api, &names, resource, own, [&inputs, &outputs], sink);
            }
            for layout in [&inputs, &outputs] {
                types::write(api, &names, layout, sink);
                indexes::types(&names, layout, sink);
            }
            indexes::version(&names, &inputs, sink);
            versions.push(names.version);
        }
        indexes::module(&folder, &versions, sink);
    }
}

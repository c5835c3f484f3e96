//! The C# emitter: a pure function from a model to a project with a file per Kind.
//!
//! A CRD can give a class or a namespace any name, so generated code reaches whatever it does not declare through
//! `global::`. Generic types need no such care, because nothing generated has type parameters.

mod enums;
mod inputs;
mod kind;
mod members;
mod names;
mod official;
mod options;
mod outputs;
mod project;
mod resource;
mod syntax;
mod types;

use crdsmith_emit::{Collected, Emitter, Export, Exports, Packaging, Release, Sink, exports_of};
use crdsmith_model::{Module, ModuleName};

use crate::names::ApiNames;
pub use crate::options::{Dotnet, emitter};

struct Package {
    /// `Pulumi`.
    root: String,
    /// `Pulumi.Crds`: the project, its assembly and the namespace of its resources.
    name: String,
    release: Release,
}

impl Packaging for Package {
    fn unit_identity(&self) -> String {
        format!("dotnet {} {} {}", env!("CRDSMITH_FINGERPRINT"), self.root, self.name)
    }

    fn module_name(&self, name: &ModuleName) -> String {
        names::module(name)
    }

    fn root(&self, _modules: &[&str], sink: &mut dyn Sink) {
        project::write(self, sink);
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
        }
        // The folders of a module and of its versions each have a README.
        paths.extend(path.match_indices('/').take(2).map(|(at, _)| format!("{}/README.md", &path[..at])));
        paths
    }
}

impl Emitter for Package {
    fn exports(&self, name: &str, module: &Module<'_>) -> Exports {
        let mut exports = Exports::new();
        for (api, version) in module.apis.iter().zip(names::versions(&module.apis)) {
            let names = ApiNames::settle(self, name, &version, api, &Exports::new(), &mut Collected::default());
            let describe = |id| Export::new(format!("{name}.{version}"), names.of(id));
            exports.extend(exports_of(api, describe));
        }
        exports
    }

    fn unit(&self, name: &str, module: &Module<'_>, imports: &Exports, sink: &mut dyn Sink) {
        for (api, version) in module.apis.iter().zip(names::versions(&module.apis)) {
            let names = ApiNames::settle(self, name, &version, api, imports, sink);
            kind::write_each(api, &names, sink);
        }
    }
}

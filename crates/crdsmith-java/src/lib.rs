//! The Java emitter: a pure function from a model to a Maven project with a file for each public class.
//!
//! Java has no aliases, so every type is declared in full. Sources are ASCII, so they compile under any encoding.

mod args;
mod builder;
mod enums;
mod imports;
mod members;
mod names;
mod options;
mod output;
mod packages;
mod resource;
mod root;
mod syntax;

use crdsmith_emit::{Collected, Emitter, Exports, Packaging, Release, Sink, exports_of};
use crdsmith_model::{Module, ModuleName};

use crate::names::ApiNames;
pub use crate::options::{Java, JavaLayout, emitter};
use crate::packages::Roots;

struct Project {
    roots: Roots,
    release: Release,
}

impl Packaging for Project {
    fn unit_identity(&self) -> String {
        format!("java {} {:?}", env!("CRDSMITH_FINGERPRINT"), self.roots)
    }

    fn module_name(&self, name: &ModuleName) -> String {
        packages::module(name)
    }

    fn root(&self, _modules: &[&str], sink: &mut dyn Sink) {
        root::write(&self.roots, &self.release, sink);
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
        if (path.starts_with(packages::SOURCES) && path.ends_with(".java"))
            || matches!(path, "build.gradle" | "settings.gradle")
        {
            paths.push(path.to_owned());
        }
        // Pulumi takes these resources for the declaration of a plugin named after the package.
        if let Some(folder) = path.strip_prefix(packages::SOURCES).and_then(|it| it.strip_suffix("/Utilities.java")) {
            paths.extend(["version.txt", "plugin.json"].map(|file| format!("src/main/resources/{folder}/{file}")));
        }
        paths
    }
}

impl Emitter for Project {
    fn exports(&self, name: &str, module: &Module<'_>) -> Exports {
        let exports = module.apis.iter().zip(packages::versions(module)).flat_map(|(api, version)| {
            let names = ApiNames::settle(&self.roots, name, &version, api, &Exports::new(), &mut Collected::default());
            exports_of(api, move |id| names.export(id))
        });
        exports.collect()
    }

    fn unit(&self, name: &str, module: &Module<'_>, imports: &Exports, sink: &mut dyn Sink) {
        for (api, version) in module.apis.iter().zip(packages::versions(module)) {
            let names = ApiNames::settle(&self.roots, name, &version, api, imports, sink);
            for (resource, own) in api.resources.iter().zip(&names.resources) {
                resource::write(&names, resource, own, sink);
            }
            for (id, named) in api.types().filter(|(_, named)| named.is_input || named.is_output) {
                let members = members::of(named, api.strict);
                if !named.is_body {
                    members::warn_of_limits(named, sink);
                }
                if named.is_input {
                    args::write_nested(&names, id, &members, sink);
                }
                if named.is_output {
                    output::write(&names, id, &members, sink);
                }
            }
            enums::write_all(&names, sink);
        }
    }
}

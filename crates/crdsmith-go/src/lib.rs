//! The Go emitter: a pure function from a model to a package for each module and version, with a file for each Kind.
//!
//! The package of a CRD imports Pulumi's two SDKs and never another generated package, so it builds wherever it is
//! put. Pulumi's runtime panics if a Go type is registered twice, so whatever a package registers is its own.

mod enumeration;
mod family;
mod kind;
mod members;
mod names;
mod object;
mod options;
mod resource;
mod root;
mod spelling;
mod support;
mod syntax;

use crdsmith_emit::{Collected, Emitter, Exports, Packaging, Sink, Warning, exports_of};
use crdsmith_model::{Module, ModuleName};

use crate::names::ApiNames;
pub use crate::options::{Go, emitter};

const UNKNOWN_ROOT: &str = "crds";

struct Sdk {
    /// The one that was asked for. Only packages that import others depend on `root`, which may have been found.
    import_path: Option<String>,
    root: Option<String>,
    module: bool,
    provider_version: Option<String>,
}

impl Packaging for Sdk {
    fn unit_identity(&self) -> String {
        format!("go {} {:?} {:?}", env!("CRDSMITH_FINGERPRINT"), self.provider_version, self.root)
    }

    fn module_name(&self, name: &ModuleName) -> String {
        names::module(name)
    }

    fn root(&self, _modules: &[&str], sink: &mut dyn Sink) {
        root::write(self, sink);
    }

    fn module_of(&self, path: &str) -> Option<String> {
        let (folder, _) = path.strip_prefix("kubernetes/")?.split_once('/')?;
        (folder != names::META).then(|| folder.to_owned())
    }

    fn left_by_crd2pulumi(&self, path: &str) -> Vec<String> {
        let source = (path.starts_with("kubernetes/") && path.ends_with(".go")).then_some(path);
        let in_root_package =
            source.and_then(|path| path.strip_prefix("kubernetes/")).is_some_and(|it| !it.contains('/'));
        source.into_iter().chain(in_root_package.then_some("kubernetes/pulumi-plugin.json")).map(String::from).collect()
    }
}

impl Emitter for Sdk {
    fn exports(&self, name: &str, module: &Module<'_>) -> Exports {
        let exports = module.apis.iter().flat_map(|api| {
            let names = ApiNames::settle(api, &Exports::new(), &mut Collected::default());
            exports_of(api, move |id| spelling::export(api, &names, id, format!("{name}/{}", names.package)))
        });
        exports.collect()
    }

    fn unit(&self, name: &str, module: &Module<'_>, imports: &Exports, sink: &mut dyn Sink) {
        for api in &module.apis {
            let names = ApiNames::settle(api, imports, sink);
            let folder = format!("kubernetes/{name}/{}", names.package);
            if let Some(import) = api.imports.first().filter(|_| self.root.is_none()) {
                sink.warn(Warning {
                    gvk: import.gvk.clone(),
                    property: None,
                    message: format!(
                        "Go packages import this from below `{UNKNOWN_ROOT}`, since no go.mod is above them"
                    ),
                    help: "pass `--go-import-path`, or `--go-module` to make the output a module".into(),
                });
            }
            kind::write_all(&folder, self.root.as_deref().unwrap_or(UNKNOWN_ROOT), api, &names, sink);
            support::write(&folder, api, &names, self.provider_version.as_deref(), sink);
        }
    }
}

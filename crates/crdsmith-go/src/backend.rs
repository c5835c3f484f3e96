//! Connects lowering and printing to the interface that the engine calls.

use crdsmith_emit::{
    Backend, Export, Exports, ModuleVersion, Packaging, Release, Sink, Symbol, SymbolTable, Warning, crd_set,
};
use crdsmith_model::{Module, ModuleName, TypeId};

use crate::lowered::{GoPackage, META_FOLDER};
use crate::{lower, print, symbols};

/// The back end, with options that have been checked.
pub(crate) struct GoBackend {
    /// The import path that the user gave for the output folder.
    pub import_path: Option<String>,
    /// `import_path`, or else the path that a `go.mod` above the output folder implies. Only packages that import
    /// other generated packages depend on this.
    pub root: Option<String>,
    /// Whether to write a `go.mod`.
    pub module: bool,
    pub release: Release,
}

impl Packaging for GoBackend {
    fn module_name(&self, name: &ModuleName) -> String {
        crd_set::module_name_beside(&self.release, lower::module_folder(name))
    }

    fn root(&self, _modules: &[&str], sink: &mut dyn Sink) {
        print::root_files(self.import_path.as_deref(), self.module, sink);
        if self.release.with_crds {
            print::crd_set::component(self.release.provider_version.as_deref(), sink);
        }
    }

    fn crd_set_symbol(&self) -> Option<Symbol> {
        self.release.with_crds.then(|| Symbol::new(print::crd_set::FOLDER.trim_end_matches('/'), "CrdSet"))
    }

    fn crds(&self, module: &str, json: &str, sink: &mut dyn Sink) {
        print::crd_set::data(module, json, sink);
    }

    fn dependency_name(&self) -> Option<String> {
        self.root.clone()
    }

    fn module_of(&self, path: &str) -> Option<String> {
        if let Some(file) = path.strip_prefix(print::crd_set::FOLDER).filter(|_| self.release.with_crds) {
            return file.strip_suffix(".json").map(str::to_owned);
        }
        let (folder, _) = path.strip_prefix("kubernetes/")?.split_once('/')?;
        (folder != META_FOLDER).then(|| folder.to_owned())
    }

    fn left_by_crd2pulumi(&self, path: &str) -> Vec<String> {
        let Some(go_file) = path.strip_prefix("kubernetes/").filter(|rest| rest.ends_with(".go")) else {
            return Vec::new();
        };
        let mut paths = vec![path.to_owned()];
        let is_in_root_package = !go_file.contains('/');
        if is_in_root_package {
            paths.push("kubernetes/pulumi-plugin.json".into());
        }
        paths
    }
}

impl Backend for GoBackend {
    type Lowered<'a> = GoPackage<'a>;

    fn version_names(&self, module: &Module<'_>) -> Vec<String> {
        module.apis.iter().map(|api| lower::package_name(api.version)).collect()
    }

    fn exporter<'a>(&'a self, source: ModuleVersion<'a>) -> impl Fn(TypeId) -> Export + 'a {
        lower::exporter(source)
    }

    fn lower<'a>(&'a self, source: ModuleVersion<'a>, imports: &Exports, warnings: &mut Vec<Warning>) -> GoPackage<'a> {
        lower::package(source, self.root.as_deref(), imports, warnings)
    }

    fn print(&self, package: &GoPackage<'_>, sink: &mut dyn Sink) {
        print::package(package, self.release.provider_version.as_deref(), sink);
    }

    fn list_symbols(&self, package: &GoPackage<'_>, table: &mut SymbolTable<'_>) {
        symbols::list(package, table);
    }
}

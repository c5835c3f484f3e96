//! Connects lowering and printing to the interface that the engine calls.

use crdsmith_emit::{
    Backend, Export, Exports, ModuleVersion, Packaging, Release, Sink, Symbol, SymbolTable, Warning, crd_set,
};
use crdsmith_model::{Module, ModuleName, TypeId};

use crate::lowered::VersionPackage;
use crate::{lower, print, symbols};

/// The back end, with options that have been checked.
pub(crate) struct PythonBackend {
    /// The name of the top-level package, such as `pulumi_crds`.
    pub name: String,
    pub release: Release,
}

impl Packaging for PythonBackend {
    fn module_name(&self, name: &ModuleName) -> String {
        crd_set::module_name_beside(&self.release, lower::module_folder(name))
    }

    fn root(&self, modules: &[&str], sink: &mut dyn Sink) {
        print::root_files(&self.name, modules, &self.release, sink);
    }

    fn dependency_name(&self) -> Option<String> {
        Some(self.name.clone())
    }

    fn yields(&self, path: &str) -> bool {
        matches!(path, ".gitignore" | "setup.py")
    }

    fn crd_set_symbol(&self) -> Option<Symbol> {
        self.release.with_crds.then(|| Symbol::new(&self.name, "CrdSet"))
    }

    fn crds(&self, module: &str, json: &str, sink: &mut dyn Sink) {
        print::crd_set::data(&format!("{}/{module}", self.name), json, sink);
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

impl Backend for PythonBackend {
    type Lowered<'a> = VersionPackage<'a>;

    fn version_names(&self, module: &Module<'_>) -> Vec<String> {
        module.apis.iter().map(|api| lower::folder_name(api.version)).collect()
    }

    fn exporter<'a>(&'a self, source: ModuleVersion<'a>) -> impl Fn(TypeId) -> Export + 'a {
        lower::exporter(source)
    }

    fn lower<'a>(
        &'a self,
        source: ModuleVersion<'a>,
        imports: &Exports,
        warnings: &mut Vec<Warning>,
    ) -> VersionPackage<'a> {
        lower::package(&self.name, source, imports, warnings)
    }

    fn print(&self, package: &VersionPackage<'_>, sink: &mut dyn Sink) {
        print::package(package, sink);
    }

    fn print_module(&self, name: &str, _module: &Module<'_>, versions: &[String], sink: &mut dyn Sink) {
        print::module_index(&format!("{}/{name}", self.name), versions, sink);
    }

    fn list_symbols(&self, package: &VersionPackage<'_>, table: &mut SymbolTable<'_>) {
        symbols::list(package, table);
    }
}

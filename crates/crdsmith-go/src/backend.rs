//! Connects lowering and printing to the interface that the engine calls.

use crdsmith_emit::{Backend, Export, Exports, ModuleVersion, Packaging, Sink, SymbolTable, Warning};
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
    pub provider_version: Option<String>,
}

impl Packaging for GoBackend {
    fn module_name(&self, name: &ModuleName) -> String {
        lower::module_folder(name)
    }

    fn root(&self, _modules: &[&str], sink: &mut dyn Sink) {
        print::root_files(self.import_path.as_deref(), self.module, sink);
    }

    fn dependency_name(&self) -> Option<String> {
        self.root.clone()
    }

    fn module_of(&self, path: &str) -> Option<String> {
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
        print::package(package, self.provider_version.as_deref(), sink);
    }

    fn list_symbols(&self, package: &GoPackage<'_>, table: &mut SymbolTable<'_>) {
        symbols::list(package, table);
    }
}

//! Prints each `__init__.py`. It lists the package's exports twice: as plain imports for type checkers, and as a table
//! from which `_lazy.py` loads each export on first use.

use crdsmith_emit::{Code, Sink};
use crdsmith_model::Side;

use super::syntax;
use crate::lowered::{TypesModule, TypesPackage, VersionPackage, types_package_name};

/// Writes the index of the top-level package `name`, and the index of its `meta`.
pub(super) fn of_root(name: &str, groups: &[&str], with_crds: bool, sink: &mut dyn Sink) {
    let mut modules = [groups, &["meta", "provider"]].concat();
    modules.sort_unstable();
    let mut classes = vec![("provider", "Provider"), ("provider", "ProviderArgs")];
    classes.extend(with_crds.then_some(("crd_set", "CrdSet")));
    let doc = "Typed Pulumi resources for Kubernetes custom resources, as `<group>.<version>.<Kind>`.";
    PackageIndex { doc, modules, classes, ..PackageIndex::default() }.write(name, sink);
    PackageIndex { modules: vec!["v1"], ..PackageIndex::default() }.write(&format!("{name}/meta"), sink);
}

/// Writes the index of an API group, which exports the group's versions.
pub(crate) fn of_group(folder: &str, versions: &[String], sink: &mut dyn Sink) {
    let modules = versions.iter().map(String::as_str).collect();
    PackageIndex { modules, ..PackageIndex::default() }.write(folder, sink);
}

/// Writes the index of a version, which exports resources, their arguments, input types and the package `outputs`.
pub(super) fn of_version(package: &VersionPackage<'_>, sink: &mut dyn Sink) {
    let mut resources: Vec<_> = package.resources.iter().collect();
    resources.sort_unstable_by_key(|module| &module.stem);
    let classes = resources.iter().flat_map(|module| [(&*module.stem, &*module.class), (&*module.stem, &*module.args)]);
    let inputs = types_package_name(Side::Input);
    let prefixes = exporting(&package.inputs).map(|module| (format!("{inputs}.{}", module.stem), module.prefix));
    let index = PackageIndex {
        doc: "",
        modules: vec![types_package_name(Side::Output)],
        classes: classes.collect(),
        prefixes: prefixes.collect(),
    };
    index.write(&package.folder, sink);
}

/// Writes the index of a version's `_inputs` or `outputs`.
pub(super) fn of_types(package: &VersionPackage<'_>, types: &TypesPackage<'_>, sink: &mut dyn Sink) {
    let prefixes = exporting(types).map(|module| (module.stem.clone(), module.prefix)).collect();
    let folder = format!("{}/{}", package.folder, types_package_name(types.side));
    PackageIndex { prefixes, ..PackageIndex::default() }.write(&folder, sink);
}

/// The modules that export something.
fn exporting<'a>(types: &'a TypesPackage<'a>) -> impl Iterator<Item = &'a TypesModule<'a>> {
    types.modules.iter().filter(|module| !module.exported.is_empty())
}

/// What a package exports.
#[derive(Default)]
struct PackageIndex<'a> {
    doc: &'a str,
    /// The modules and packages that are exported themselves.
    modules: Vec<&'a str>,
    /// Pairs of a module and a class to export from it.
    classes: Vec<(&'a str, &'a str)>,
    /// Pairs of a module of types and the prefix of all its names. A table of the names themselves would take longer to
    /// load than a Kind does.
    prefixes: Vec<(String, &'a str)>,
}

impl PackageIndex<'_> {
    fn write(&self, folder: &str, sink: &mut dyn Sink) {
        let mut code = syntax::start_module(self.doc);
        if self.modules.is_empty() && self.prefixes.is_empty() {
            code.line("__all__: list[str] = []");
        } else {
            code.line("import typing as _typing");
            code.blank();
            code.line("if _typing.TYPE_CHECKING:");
            code.indented(|code| self.plain_imports(code));
            code.line("else:");
            code.indented(|code| {
                let dots_to_root = ".".repeat(folder.split('/').count());
                code.join(&["from ", &dots_to_root, " import _lazy"]);
                code.blank();
                code.block("_lazy.export(", ")", |code| self.lazy_table(code));
            });
        }
        sink.file(format!("{folder}/__init__.py"), code.finish());
    }

    fn plain_imports(&self, code: &mut Code) {
        for module in &self.modules {
            code.join(&["from . import ", module, " as ", module]);
        }
        for (module, _) in &self.prefixes {
            code.join(&["from .", module, " import *"]);
        }
        for (module, class) in &self.classes {
            code.join(&["from .", module, " import ", class, " as ", class]);
        }
    }

    /// Every string here is made of identifiers, so nothing needs escaping.
    fn lazy_table(&self, code: &mut Code) {
        code.line("__name__,");
        if !self.modules.is_empty() {
            code.block("modules=[", "],", |code| {
                for module in &self.modules {
                    code.join(&["\"", module, "\","]);
                }
            });
        }
        if !self.classes.is_empty() {
            code.block("classes={", "},", |code| {
                for (module, class) in &self.classes {
                    code.join(&["\"", class, "\": \"", module, "\","]);
                }
            });
        }
        if !self.prefixes.is_empty() {
            code.block("prefixes={", "},", |code| {
                for (module, prefix) in &self.prefixes {
                    code.join(&["\"", module, "\": \"", prefix, "\","]);
                }
            });
        }
    }
}

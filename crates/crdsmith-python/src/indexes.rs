//! Prints each `__init__.py`: plain imports for type checkers, and the same as a table from which to load on first use.

use crdsmith_emit::{Code, Sink};
use crdsmith_model::Side;

use crate::layout::Layout;
use crate::names::{self, ApiNames};
use crate::source;

pub(crate) fn package(name: &str, modules: &[&str], sink: &mut dyn Sink) {
    let mut modules = [modules, &["meta", "provider"]].concat();
    modules.sort_unstable();
    let classes = vec![("provider", ["Provider", "ProviderArgs"])];
    let doc = "Typed Pulumi resources for Kubernetes custom resources, as `<group>.<version>.<Kind>`.";
    Index { modules, classes, ..Index::default() }.write(name, doc, sink);
    Index { modules: vec!["v1"], ..Index::default() }.write(&format!("{name}/meta"), "", sink);
}

pub(crate) fn module(folder: &str, versions: &[String], sink: &mut dyn Sink) {
    Index { modules: versions.iter().map(String::as_str).collect(), ..Index::default() }.write(folder, "", sink);
}

pub(crate) fn version(names: &ApiNames<'_>, inputs: &Layout<'_>, sink: &mut dyn Sink) {
    let mut classes: Vec<_> = names.resources.iter().map(|own| (&*own.file, [&*own.class, &*own.args])).collect();
    classes.sort_unstable();
    let types =
        inputs.exports().map(|(prefix, file)| (format!("{}.{}", names::package(Side::Input), file.stem), prefix));
    Index { modules: vec![names::package(Side::Output)], classes, types: types.collect() }.write(
        &names.folder,
        "",
        sink,
    );
}

pub(crate) fn types(names: &ApiNames<'_>, layout: &Layout<'_>, sink: &mut dyn Sink) {
    let types = layout.exports().map(|(prefix, file)| (file.stem.clone(), prefix)).collect();
    Index { types, ..Index::default() }.write(&format!("{}/{}", names.folder, names::package(layout.side)), "", sink);
}

/// What a package exports.
#[derive(Default)]
struct Index<'a> {
    modules: Vec<&'a str>,
    /// A module, with the resource and the arguments that it declares.
    classes: Vec<(&'a str, [&'a str; 2])>,
    /// A module, with the prefix of all its names. A list of the names would take longer to load than a Kind does.
    types: Vec<(String, &'a str)>,
}

impl Index<'_> {
    fn write(&self, folder: &str, doc: &str, sink: &mut dyn Sink) {
        let mut code = source::start(doc);
        if self.modules.is_empty() && self.types.is_empty() {
            code.line("__all__: list[str] = []");
        } else {
            code.line("import typing as _typing");
            code.blank();
            code.line("if _typing.TYPE_CHECKING:");
            code.indented(|code| self.imports(code));
            code.line("else:");
            code.indented(|code| {
                code.join(&["from ", &".".repeat(folder.split('/').count()), " import _lazy"]);
                code.blank();
                code.block("_lazy.export(", ")", |code| self.table(code));
            });
        }
        sink.file(format!("{folder}/__init__.py"), code.finish());
    }

    fn imports(&self, code: &mut Code) {
        for module in &self.modules {
            code.join(&["from . import ", module, " as ", module]);
        }
        for (module, _) in &self.types {
            code.join(&["from .", module, " import *"]);
        }
        for (module, names) in &self.classes {
            names.iter().for_each(|name| code.join(&["from .", module, " import ", name, " as ", name]));
        }
    }

    /// Every string here is an identifier, so none needs escaping.
    fn table(&self, code: &mut Code) {
        code.line("__name__,");
        if !self.modules.is_empty() {
            code.block("modules=[", "],", |code| self.modules.iter().for_each(|name| code.join(&["\"", name, "\","])));
        }
        if !self.classes.is_empty() {
            code.block("classes={", "},", |code| {
                for (module, names) in &self.classes {
                    names.iter().for_each(|name| code.join(&["\"", name, "\": \"", module, "\","]));
                }
            });
        }
        if !self.types.is_empty() {
            code.block("prefixes={", "},", |code| {
                self.types.iter().for_each(|(module, prefix)| code.join(&["\"", module, "\": \"", prefix, "\","]));
            });
        }
    }
}

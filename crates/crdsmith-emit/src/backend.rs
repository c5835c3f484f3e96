//! The interface that each language implements, and the one that the engine calls.

use crdsmith_model::{Api, Module, ModuleName, TypeId};

use crate::{Export, Exports, Sink, Symbol, SymbolTable, Symbols, Warning, exports_of};

/// What a language knows without a model: its options, its root files and where its modules lie.
pub trait Packaging: Send + Sync {
    /// The language's spelling of a module, legal as a folder's name. [`module_names`](crate::module_names) settles
    /// clashes between these spellings.
    fn module_name(&self, name: &ModuleName) -> String;

    /// Writes the files that belong to no module. `modules` is sorted. This runs every time, so it must be quick.
    fn root(&self, modules: &[&str], sink: &mut dyn Sink);

    /// Writes the file that holds a module's CRDs, in a package that has [`with_crds`](crate::Release::with_crds).
    /// `json` is an indented list of whole CRDs, in printable ASCII. The list may be empty.
    fn crds(&self, module: &str, json: &str, sink: &mut dyn Sink);

    /// The class of the component that installs the CRDs, in a package that has the component.
    fn crd_set_symbol(&self) -> Option<Symbol> {
        None
    }

    /// The module that would write this path.
    fn module_of(&self, path: &str) -> Option<String>;

    /// Given a file with crd2pulumi's header, the files to remove on taking its folder over: that file if it is in
    /// this language, and any that crd2pulumi or its build put beside it without a header.
    fn left_by_crd2pulumi(&self, path: &str) -> Vec<String>;

    /// What the user must do after a takeover has removed this file, if the file is part of a build.
    fn rebuild_advice(&self, _path: &str) -> Option<&'static str> {
        None
    }

    /// The name by which a project depends on the SDK, such as `@pulumi/crds`.
    fn dependency_name(&self) -> Option<String> {
        None
    }

    /// Whether a root file is left out where the user has their own file at that path.
    fn yields(&self, _path: &str) -> bool {
        false
    }
}

/// One version of one module, which is what a [`Backend`] lowers at a time.
#[derive(Clone, Copy, Debug)]
pub struct ModuleVersion<'a> {
    /// The module's final name in this language.
    pub module: &'a str,
    /// The version's final name, from [`Backend::version_names`].
    pub version: &'a str,
    /// The version's resources and types.
    pub api: &'a Api<'a>,
}

/// A language, in two steps: [`Backend::lower`] decides every name, and [`Backend::print`] decides none.
///
/// Every `Backend` is an [`Emitter`].
pub trait Backend: Packaging {
    /// One version of a module with the final names of its classes, types and members.
    type Lowered<'a>
    where
        Self: 'a;

    /// The final name of each of [`Module::apis`], in their order.
    fn version_names(&self, module: &Module<'_>) -> Vec<String>;

    /// Settles just the names of types, and returns a function that tells other modules what a type is called.
    ///
    /// Modules may import each other in a circle, so this runs before any module's imports are known.
    fn exporter<'a>(&'a self, source: ModuleVersion<'a>) -> impl Fn(TypeId) -> Export + 'a;

    /// Decides every name, and adds to `warnings` what the language cannot carry.
    fn lower<'a>(
        &'a self,
        source: ModuleVersion<'a>,
        imports: &Exports,
        warnings: &mut Vec<Warning>,
    ) -> Self::Lowered<'a>;

    /// Writes the files of one version.
    fn print(&self, lowered: &Self::Lowered<'_>, sink: &mut dyn Sink);

    /// Writes the files that a module has beside those of its versions, such as an index of `versions`.
    fn print_module(&self, _name: &str, _module: &Module<'_>, _versions: &[String], _sink: &mut dyn Sink) {}

    /// Lists the public names that [`Backend::print`] writes. Generating an SDK never calls this.
    fn list_symbols(&self, lowered: &Self::Lowered<'_>, table: &mut SymbolTable<'_>);
}

/// A language as the engine sees it: a module at a time, and usable as `dyn Emitter`.
pub trait Emitter: Packaging {
    /// The names that [`Emitter::unit`] gives to those of a module's types that other modules and versions use.
    fn exports(&self, name: &str, module: &Module<'_>) -> Exports;

    /// Writes the files of one module. No two modules may write the same path.
    fn unit(&self, name: &str, module: &Module<'_>, imports: &Exports, sink: &mut dyn Sink);

    /// The public names in the files that [`Emitter::unit`] writes for the same arguments. An emitter that is no
    /// [`Backend`] writes no SDK, and has none.
    fn symbols(&self, _name: &str, _module: &Module<'_>, _imports: &Exports) -> Symbols {
        Symbols::default()
    }
}

impl<B: Backend> Emitter for B {
    fn exports(&self, name: &str, module: &Module<'_>) -> Exports {
        let versions = self.version_names(module);
        let mut exports = Exports::new();
        for source in module_versions(name, module, &versions) {
            if source.api.types().any(|(_, named)| named.is_exported) {
                exports.extend(exports_of(source.api, self.exporter(source)));
            }
        }
        exports
    }

    fn unit(&self, name: &str, module: &Module<'_>, imports: &Exports, sink: &mut dyn Sink) {
        let versions = self.version_names(module);
        let mut warnings = Vec::new();
        // Only one version is lowered at a time, which keeps the peak of memory low.
        for source in module_versions(name, module, &versions) {
            self.print(&self.lower(source, imports, &mut warnings), sink);
        }
        self.print_module(name, module, &versions, sink);
        for warning in warnings {
            sink.warn(warning);
        }
    }

    fn symbols(&self, name: &str, module: &Module<'_>, imports: &Exports) -> Symbols {
        let versions = self.version_names(module);
        let mut symbols = Symbols::default();
        for source in module_versions(name, module, &versions) {
            let lowered = self.lower(source, imports, &mut Vec::new());
            self.list_symbols(&lowered, &mut SymbolTable::new(source, &mut symbols));
        }
        symbols
    }
}

fn module_versions<'a>(
    name: &'a str,
    module: &'a Module<'a>,
    versions: &'a [String],
) -> impl Iterator<Item = ModuleVersion<'a>> {
    module.apis.iter().zip(versions).map(move |(api, version)| ModuleVersion { module: name, version, api })
}

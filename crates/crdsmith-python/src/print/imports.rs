//! Records which external names a module's classes use, and prints imports for exactly those names.
//!
//! A module's classes are therefore printed before the top of its file.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use crdsmith_emit::Code;
use crdsmith_model::Side;

use crate::lowered::{BUILT_IN_MODULE, ExternalName, ExternalNames, ImportedClass, types_package_name};

/// The imports of one module.
#[derive(Default)]
pub(crate) struct ModuleImports {
    shadowed: ExternalNames,
    used: Cell<ExternalNames>,
    /// The statements that import the types of other versions, each without `from` and the leading dots.
    other_versions: RefCell<BTreeSet<String>>,
}

impl ModuleImports {
    pub fn new(shadowed: ExternalNames) -> Self {
        Self { shadowed, ..Self::default() }
    }

    /// Records a use of `name`, and returns its spelling in this module.
    pub fn use_name(&self, name: ExternalName) -> &'static str {
        self.used.set(self.used.get().with(name));
        if self.shadowed.contains(name) { name.private_spelling() } else { name.usual_spelling() }
    }

    /// Records a use of another version's class, and returns the alias of the module that has the class.
    pub fn use_module_of<'c>(&self, class: &'c ImportedClass, side: Side) -> &'c str {
        let alias = side.pick(&class.inputs_alias, &class.outputs_alias);
        let statement =
            format!("{}.{} import {BUILT_IN_MODULE} as {alias}", class.export.home, types_package_name(side));
        self.other_versions.borrow_mut().insert(statement);
        alias
    }

    pub fn is_used(&self, name: ExternalName) -> bool {
        self.used.get().contains(name)
    }

    /// Prints all imports but those from the module's own version. `dots` lead from the module to the top-level package.
    pub fn print(&self, code: &mut Code, dots: &str) {
        code.line("from __future__ import annotations");
        code.blank();
        for module in ["builtins", "collections.abc", "typing"] {
            self.print_from(code, module);
        }
        code.blank();
        if self.is_used(ExternalName::Pulumi) {
            code.line("import pulumi");
        }
        if self.is_used(ExternalName::Meta) {
            code.line("import pulumi_kubernetes.meta.v1 as _meta");
        }
        self.print_from(code, "typing_extensions");
        code.blank();
        if self.is_used(ExternalName::Utilities) {
            code.join(&["from ", dots, " import _utilities"]);
        }
        for statement in self.other_versions.borrow().iter() {
            code.join(&["from ", dots, statement]);
        }
    }

    fn print_from(&self, code: &mut Code, module: &str) {
        let mut items = Vec::new();
        for name in ExternalName::all().filter(|&name| self.is_used(name) && name.source_module() == Some(module)) {
            if self.shadowed.contains(name) {
                items.push(format!("{} as {}", name.usual_spelling(), name.private_spelling()));
            } else if module != "builtins" {
                items.push(name.usual_spelling().to_owned());
            }
        }
        if !items.is_empty() {
            code.join(&["from ", module, " import ", &items.join(", ")]);
        }
    }
}

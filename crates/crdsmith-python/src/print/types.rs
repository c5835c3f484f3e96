//! Prints the modules that hold input and output types.

use crdsmith_emit::{Code, Sink};
use crdsmith_model::TypeId;

use super::annotation::{AnnotationWriter, ObjectForm};
use super::classes::{self, DocumentedMember};
use super::imports::ModuleImports;
use super::syntax::{self, INDENT};
use crate::lowered::{TypesModule, TypesPackage, VersionPackage, class_suffixes, types_package_name};

pub(super) fn write(package: &VersionPackage<'_>, types: &TypesPackage<'_>, sink: &mut dyn Sink) {
    for module in types.modules.iter().filter(|module| !module.classes.is_empty() || !module.exported.is_empty()) {
        let path = format!("{}/{}/{}.py", package.folder, types_package_name(types.side), module.stem);
        sink.file(path, TypesPrinter { package, types, module }.text());
    }
}

struct TypesPrinter<'a> {
    package: &'a VersionPackage<'a>,
    types: &'a TypesPackage<'a>,
    module: &'a TypesModule<'a>,
}

impl<'a> TypesPrinter<'a> {
    fn text(&self) -> String {
        let imports = ModuleImports::new(self.module.shadowed);
        let classes = self.classes(&imports);

        let side = self.types.side.pick("Input", "Output");
        let mut head = syntax::start_module(&format!("{side} types of {}.", self.module.kinds.join(", ")));
        imports.print(&mut head, "....");
        for sibling in &self.module.imports {
            head.block(format_args!("from .{} import (", sibling.stem), ")", |code| {
                self.list_classes(code, &sibling.types, "");
            });
        }
        if !self.module.exported.is_empty() {
            head.blank();
            head.block("__all__ = [", "]", |code| self.list_classes(code, &self.module.exported, "\""));
        }
        [head.finish(), classes, self.aliases()].concat()
    }

    fn classes(&self, imports: &ModuleImports) -> String {
        let forms: &[ObjectForm] = self.types.side.pick(&[ObjectForm::Args, ObjectForm::Dict], &[ObjectForm::Output]);
        // Aliases are assigned at the end of a module, so annotations name the declared types.
        let class_of = |id: TypeId| self.name(self.declaration(id));
        let imported_classes = &self.package.names.imports;

        let mut code = Code::new(INDENT);
        for class in &self.module.classes {
            let members: Vec<_> = self.package.members[class.id.index()].iter().map(DocumentedMember::new).collect();
            for &form in forms {
                let annotations =
                    AnnotationWriter { imports, form, qualifier: None, class_of: &class_of, imported_classes };
                syntax::two_blank_lines(&mut code);
                classes::class(&mut code, &annotations, self.name(class.id), class.description, &members);
            }
        }
        code.finish()
    }

    /// Prints a line for each class of each of the types, between `quote`s and with a comma.
    fn list_classes(&self, code: &mut Code, ids: &[TypeId], quote: &str) {
        for &id in ids {
            for suffix in class_suffixes(self.types.side) {
                code.join(&[quote, self.name(id), suffix, quote, ","]);
            }
        }
    }

    fn aliases(&self) -> String {
        let mut aliases = self.module.exported.iter().filter(|&&id| self.declaration(id) != id).peekable();
        let mut code = Code::new(INDENT);
        if aliases.peek().is_some() {
            // Two empty lines follow a class, and one follows `__all__`.
            code.line(if self.module.classes.is_empty() { "" } else { "\n" });
        }
        for &id in aliases {
            for suffix in class_suffixes(self.types.side) {
                code.join(&[self.name(id), suffix, " = ", self.name(self.declaration(id)), suffix]);
            }
        }
        code.finish()
    }

    fn name(&self, id: TypeId) -> &'a str {
        self.package.names.of(id, self.types.side)
    }

    fn declaration(&self, id: TypeId) -> TypeId {
        self.types.declarations[id.index()]
    }
}

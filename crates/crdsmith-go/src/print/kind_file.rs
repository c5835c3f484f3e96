//! Prints the file of one Kind: its imports, resources, declared types and aliases.

use crdsmith_emit::Code;

use super::input_output::Registrations;
use super::{alias, enumeration, object, resource, syntax};
use crate::lowered::{GoPackage, KindFile, TypeDeclaration};

pub(super) fn text(package: &GoPackage<'_>, file: &KindFile<'_>) -> String {
    let mut code = syntax::file();
    code.join(&["package ", package.name, "\n"]);
    imports(&mut code, file);

    let mut registrations = Registrations::default();
    for resource in &file.resources {
        resource::declare(&mut code, package, resource, &mut registrations);
        object::declare(&mut code, package, resource.model.body, &mut registrations);
    }
    for declaration in &file.declarations {
        match declaration {
            TypeDeclaration::Struct(id) => object::declare(&mut code, package, *id, &mut registrations),
            TypeDeclaration::Enum { id, choices, underlying } => {
                enumeration::declare(&mut code, package, *id, choices, underlying, &mut registrations);
            }
        }
    }
    alias::declare_all(&mut code, package, &file.aliases);
    registrations.print(&mut code);
    code.finish()
}

fn imports(code: &mut Code, file: &KindFile<'_>) {
    code.block("import (", ")\n", |code| {
        code.line("\"context\"");
        code.line("\"reflect\"\n");
        for (path, alias) in &file.imports {
            match alias {
                Some(alias) => code.join(&[alias, " \"", path, "\""]),
                None => code.join(&["\"", path, "\""]),
            }
        }
    });
}

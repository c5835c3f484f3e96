//! Prints `types/<module>/<version>/input` and `output`, and any other interface.

use crdsmith_emit::{Code, Sink, TypeNames, comment};

use super::source::{self, Form};
use crate::lower::{Interface, Member, TypeFile};
use crate::syntax;

pub(super) fn write(form: Form, file: &TypeFile<'_>, names: &TypeNames<'_>, sink: &mut dyn Sink) {
    source::write_types(form, &file.stem, sink, |code| {
        if file.declarations.is_empty() {
            return code.line("export {};");
        }
        for import in &file.imports {
            source::import_types(code, &import.alias, &import.path);
        }
        for declaration in &file.declarations {
            code.blank();
            syntax::doc(code, declaration.description, None);
            interface(code, file.declared_name(declaration.id, names), &declaration.interface);
        }
        if !file.aliases.is_empty() {
            code.blank();
        }
        for alias in &file.aliases {
            code.join(&["export type ", &names[alias.id], " = ", file.declared_name(alias.target, names), ";"]);
        }
    });
}

pub(super) fn interface(code: &mut Code, name: &str, interface: &Interface<'_>) {
    code.block(format_args!("export interface {name} {{"), "}", |code| {
        for member in &interface.members {
            interface_member(code, member, &comment::of_field(&member.field.doc));
        }
        if let Some(member) = &interface.legacy_member {
            interface_member(code, member, "");
        }
        if interface.is_open {
            syntax::doc(code, "The API server keeps fields that the CRD does not declare.", None);
            code.line("[key: string]: any;");
        }
    });
}

fn interface_member(code: &mut Code, member: &Member<'_>, comment: &str) {
    syntax::doc(code, comment, member.deprecation);
    code.join(&[&member.name, if member.is_optional { "?: " } else { ": " }, &member.spelled_type, ";"]);
}

//! Prints the three classes that stand for a type: `FooArgs`, the typed dict `FooArgsDict`, and the output `Foo`.

use std::borrow::Cow;

use crdsmith_emit::{Code, comment};
use crdsmith_model::Field;

use super::annotation::{AnnotationWriter, ObjectForm};
use super::imports::ModuleImports;
use super::syntax;
use crate::lowered::{ClassMember, ExternalName};

/// A member with its docstring, which is built once for all the classes that have the member.
pub(super) struct DocumentedMember<'a> {
    member: &'a ClassMember<'a>,
    doc: Cow<'a, str>,
}

impl<'a> DocumentedMember<'a> {
    pub fn new(member: &'a ClassMember<'a>) -> Self {
        Self { member, doc: comment::of_field(&member.field.doc) }
    }
}

/// Prints a class in the form of `annotations`. For a typed dict, `Dict` is appended to `name`.
pub(super) fn class(
    code: &mut Code,
    annotations: &AnnotationWriter<'_>,
    name: &str,
    doc: &str,
    members: &[DocumentedMember<'_>],
) {
    let imports = annotations.imports;
    // Python's `__required_keys__` overlooks `Required` in a postponed annotation. So a typed dict that has a required
    // key is total, and its other keys are marked `NotRequired`.
    let is_total = members.iter().any(|documented| documented.member.field.required);
    match annotations.form {
        ObjectForm::Args | ObjectForm::ArgsOrDict => {
            code.join(&["@", imports.use_name(ExternalName::Utilities), ".input_type"]);
            code.join(&["class ", name, ":"]);
        }
        ObjectForm::Dict => {
            let end = if is_total { "):" } else { ", total=False):" };
            code.join(&["class ", name, "Dict(", imports.use_name(ExternalName::TypedDict), end]);
        }
        ObjectForm::Output => {
            let utilities = imports.use_name(ExternalName::Utilities);
            code.join(&["@", utilities, ".output_type"]);
            code.join(&["class ", name, "(", utilities, ".OutputDict):"]);
        }
    }
    code.indented(|code| {
        if !doc.is_empty() {
            syntax::doc(code, doc);
            code.blank();
        }
        for DocumentedMember { member, doc } in members {
            code.line_with(|text| {
                text.extend([&*member.name, ": "]);
                if annotations.form == ObjectForm::Dict {
                    push_dict_item(text, annotations, member.field, is_total);
                } else {
                    push_attribute(text, annotations, member);
                }
            });
            syntax::doc(code, doc);
        }
    });
}

/// Appends the annotation of a typed dict's key.
fn push_dict_item(text: &mut String, annotations: &AnnotationWriter<'_>, field: &Field<'_>, is_total: bool) {
    let is_marked = is_total && !field.required;
    if is_marked {
        text.extend([annotations.imports.use_name(ExternalName::NotRequired), "["]);
    }
    annotations.push(text, &field.ty, !field.required);
    if is_marked {
        text.push(']');
    }
}

/// Appends the annotation of an attribute, and the value that gives Pulumi the attribute's key and default.
fn push_attribute(
    text: &mut String,
    annotations: &AnnotationWriter<'_>,
    ClassMember { name, field }: &ClassMember<'_>,
) {
    annotations.push(text, &field.ty, !field.required);
    if name == field.key && !field.required {
        text.push_str(" = None");
    } else {
        text.extend([" = ", annotations.imports.use_name(ExternalName::Pulumi), ".property("]);
        push_key(text, annotations.imports, field);
        text.push_str(if field.required { ")" } else { ", default=None)" });
    }
    if annotations.form == ObjectForm::Output && is_method_of_dict(name) {
        text.push_str("  # type: ignore[assignment]");
    }
}

/// Appends an expression for the key that a field has in Kubernetes.
pub(super) fn push_key(text: &mut String, imports: &ModuleImports, field: &Field<'_>) {
    if field.key.is_empty() {
        text.extend([imports.use_name(ExternalName::Utilities), ".EMPTY_KEY"]);
    } else {
        syntax::push_string(text, field.key);
    }
}

/// An output is a `dict`. As in every Pulumi SDK, a field hides the method of the same name, so `requirement.values`
/// is the list from the cluster. Type checkers must be told to allow that.
fn is_method_of_dict(name: &str) -> bool {
    matches!(name, "clear" | "copy" | "fromkeys" | "get" | "items" | "keys")
        || matches!(name, "pop" | "popitem" | "setdefault" | "update" | "values")
}

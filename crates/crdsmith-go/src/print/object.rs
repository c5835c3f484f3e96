//! Prints an object type: its plain struct, its `Args` struct, its input and output, and its containers.

use std::borrow::Cow;

use crdsmith_emit::{Code, comment};
use crdsmith_model::TypeId;

use super::input_output::{InputOutput, Registrations};
use super::syntax::{self, FieldLine, function};
use crate::lowered::{Container, GoPackage, StructField, TypeIdentifiers, WITH_METHOD, is_given_as_map, wrapped_type};

/// A field with its comment and the literal of its key, which are built once for all the structs that have the field.
pub(super) struct FieldText<'a> {
    pub field: &'a StructField<'a>,
    comment: Cow<'a, str>,
    key_literal: String,
}

impl<'a> FieldText<'a> {
    pub fn new(field: &'a StructField<'a>) -> Self {
        Self { field, comment: comment::of_field(&field.model.doc), key_literal: syntax::string(field.model.key) }
    }

    /// The field's line in a struct where it has the type `ty`.
    pub fn line<'l>(&'l self, ty: [&'l str; 2]) -> FieldLine<'l> {
        FieldLine { comment: &self.comment, name: &self.field.name, ty, key: &self.key_literal }
    }
}

pub(super) fn declare(code: &mut Code, package: &GoPackage<'_>, id: TypeId, registrations: &mut Registrations) {
    let (named, names, fields) = (&package.api[id], &package.names[id], &package.fields[id.index()]);
    let name = &*names.name;
    let args = [name, "Args"].concat();
    let value = InputOutput::new(name.into(), name);
    let texts: Vec<FieldText<'_>> = fields.iter().map(FieldText::new).collect();

    syntax::doc(code, named.description);
    structure(code, name, texts.iter().map(|text| text.line([&text.field.ty.plain, ""])));
    value.input_interface(code, &args);
    structure(code, &args, texts.iter().map(|text| text.line(text.field.ty.input())));
    value.input_methods(code, &args);
    if is_given_as_map(named) {
        with_method(code, &args);
    }
    value.output_type(code);
    for field in fields {
        value.accessor(code, field.accessor(), field, &field.ty);
    }
    registrations.add(&value, &args);

    for container in &names.containers {
        if !container.is_pointer() {
            collection(code, names, container, registrations);
            continue;
        }
        let pointer = InputOutput::new(wrapped_type(name, &container.wrappers), &container.stem);
        pointer.input_interface(code, &args);
        pointer_function(code, &container.stem, &pointer, &args);
        pointer.pointer_output(code, &value, &args);
        for field in fields {
            let ty = field.ty_through_pointer.as_deref().unwrap_or(&field.ty);
            pointer.accessor(code, field.pointer_accessor(), field, ty);
        }
        registrations.add(&pointer, &args);
    }
}

/// Prints a list or map whose elements are the type `names`, or are another container of that type.
pub(super) fn collection(
    code: &mut Code,
    names: &TypeIdentifiers<'_>,
    Container { wrappers, stem }: &Container,
    registrations: &mut Registrations,
) {
    let Some((&outermost, inner)) = wrappers.split_last() else { return };
    let collection = InputOutput::new(wrapped_type(&names.name, wrappers), stem);
    let element = InputOutput::new(wrapped_type(&names.name, inner), names.stem(inner));
    collection.collection(code, stem, outermost, &element.input, &element.output);
    registrations.add(&collection, stem);
}

pub(super) fn structure<'l>(code: &mut Code, name: &str, lines: impl Iterator<Item = FieldLine<'l>>) {
    let lines: Vec<FieldLine<'_>> = lines.collect();
    code.block(format_args!("type {name} struct {{"), "}", |code| syntax::fields(code, &lines));
    code.blank();
}

fn with_method(code: &mut Code, args: &str) {
    code.join(&[
        "// ",
        WITH_METHOD,
        " gives the fields that are set, beside the keys that the schema does not declare.",
    ]);
    function(
        code,
        format_args!("(i {args}) {WITH_METHOD}(others pulumi.Map) pulumi.Map"),
        format_args!("flatten(i, others)"),
    );
}

/// Prints `FooPtr`. That function returns an output, because Pulumi's runtime cannot send a plain input whose element
/// type is a pointer to a struct.
fn pointer_function(code: &mut Code, name: &str, InputOutput { input, output, .. }: &InputOutput, args: &str) {
    code.block(format_args!("func {name}(v *{args}) {input} {{"), "}\n", |code| {
        code.block("if v == nil {", "}", |code| code.line("return nil"));
        code.join(&["return v.To", output, "()"]);
    });
}

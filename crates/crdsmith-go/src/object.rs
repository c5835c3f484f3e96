//! Prints an object type and its containers, in full or as aliases.

use crdsmith_emit::Code;
use crdsmith_model::{Api, TypeId};

use crate::family::{Family, Registrations};
use crate::members::{Member, WITH, is_given_as_map};
use crate::names::{ApiNames, Container};
use crate::spelling::{Layer, Value, wrapped};
use crate::syntax::{self, Row, function};

pub(crate) fn declare(
    code: &mut Code,
    api: &Api<'_>,
    names: &ApiNames<'_>,
    id: TypeId,
    members: &[Member<'_>],
    registrations: &mut Registrations,
) {
    let name = names.of(id);
    let args = [name, "Args"].concat();
    let family = Family::new(name.into(), name);

    syntax::doc(code, api[id].description);
    structure(code, name, members.iter().map(|member| member.row([&member.ty.plain, ""])));
    family.input(code, &args);
    structure(code, &args, members.iter().map(|member| member.row(member.ty.input())));
    family.literal(code, &args);
    if is_given_as_map(&api[id]) {
        code.join(&["// ", WITH, " gives the fields that are set, beside the keys that the schema does not declare."]);
        function(
            code,
            format_args!("(i {args}) {WITH}(others pulumi.Map) pulumi.Map"),
            format_args!("flatten(i, others)"),
        );
    }
    family.output(code);
    members.iter().for_each(|member| family.accessor(code, member, false, &member.ty));
    registrations.add(&family, ["", &args]);

    for container @ Container { layers, stem } in names.containers(id) {
        if layers != &[Layer::Ptr] {
            collection(code, names, id, container, registrations);
            continue;
        }
        let container = Family::new(wrapped(name, layers), stem);
        pointer(code, &container, stem, &family, &args);
        for member in members {
            let optional =
                member.field.needs_value().then(|| Value::of(api, names, &member.field.ty, true).spell(names));
            container.accessor(code, member, true, optional.as_ref().unwrap_or(&member.ty));
        }
        registrations.add(&container, ["", &args]);
    }
}

/// A list or map of a type, or of another such container.
pub(crate) fn collection(
    code: &mut Code,
    names: &ApiNames<'_>,
    id: TypeId,
    Container { layers, stem }: &Container,
    registrations: &mut Registrations,
) {
    let Some((&layer, inner)) = layers.split_last() else { return };
    let container = Family::new(wrapped(names.of(id), layers), stem);
    let element = Family::new(String::new(), names.stem(id, inner));
    container.collection(code, stem, layer, &element.input, &element.output);
    registrations.add(&container, ["", stem]);
}

pub(crate) fn structure<'r>(code: &mut Code, name: &str, rows: impl Iterator<Item = Row<'r>>) {
    code.block(format_args!("type {name} struct {{"), "}", |code| syntax::fields(code, &rows.collect::<Vec<_>>()));
    code.blank();
}

fn pointer(code: &mut Code, pointer: &Family, stem: &str, value: &Family, args: &str) {
    let Family { input, output, .. } = pointer;
    pointer.input(code, args);
    // Pulumi's runtime cannot send a literal whose element type is a pointer to a struct, so this gives an output.
    code.block(format_args!("func {stem}(v *{args}) {input} {{"), "}\n", |code| {
        code.block("if v == nil {", "}", |code| code.line("return nil"));
        code.join(&["return v.To", output, "()"]);
    });
    pointer.pointer(code, value, args);
}

/// Gives each name of a type the meaning that it has for the declaration of its shape.
pub(crate) fn alias(code: &mut Code, api: &Api<'_>, names: &ApiNames<'_>, id: TypeId) {
    let is_object = api[id].choices.is_none();
    let declaration = names.declaration(id);
    let containers = names.containers(id).iter().map(|it| (&*it.stem, names.stem(declaration, &it.layers), &it.layers));
    let mut rows = Vec::with_capacity(7);
    let suffixes: &[&str] = if is_object { &["", "Args", "Input", "Output"] } else { &["", "Input", "Output"] };
    rows.extend(suffixes.iter().map(|&suffix| (names.of(id), names.of(declaration), suffix)));
    let mut constructor = None;
    for (own, declared, layers) in containers {
        if layers == &[Layer::Ptr] {
            constructor = is_object.then_some(["var ", own, " = ", declared, "\n"]);
        } else {
            rows.push((own, declared, ""));
        }
        rows.extend([(own, declared, "Input"), (own, declared, "Output")]);
    }

    let width = |&(own, _, suffix): &(&str, &str, &str)| own.chars().count() + suffix.len();
    let widest = rows.iter().map(width).max().unwrap_or_default();
    code.block("type (", ")\n", |code| {
        for row @ (own, declared, suffix) in &rows {
            code.line_with(|text| {
                text.extend([*own, suffix]);
                syntax::pad(text, widest - width(row));
                text.extend(["= ", declared, suffix]);
            });
        }
    });
    constructor.into_iter().for_each(|line| code.join(&line));
}

//! Prints an object type and its containers, in full or as aliases.

use crdsmith_emit::Code;
use crdsmith_model::{Api, TypeId};

use crate::family::{Family, Registrations};
use crate::members::Member;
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
    family.output(code);
    members.iter().for_each(|member| family.accessor(code, member, false, &member.ty));
    registrations.add(&family, ["", &args]);

    for Container { layers, stem } in names.containers(id) {
        let container = Family::new(wrapped(name, layers), stem);
        if let [inner @ .., layer @ (Layer::Array | Layer::Map)] = &**layers {
            let element = Family::new(String::new(), names.stem(id, inner));
            container.collection(code, stem, *layer, &element.input, &element.output);
            registrations.add(&container, ["", stem]);
            continue;
        }
        pointer(code, &container, stem, &family, &args);
        for member in members {
            let optional = member.field.required.then(|| Value::of(api, &member.field.ty, true).spell(names));
            container.accessor(code, member, true, optional.as_ref().unwrap_or(&member.ty));
        }
        registrations.add(&container, ["", &args]);
    }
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
    pointer.conversions(code, "i", args, &["address(ctx, pulumi.ToOutputWithContext(ctx, i)).(", output, ")"].concat());
    pointer.conversions(code, "o", &value.output, &["address(ctx, o).(", output, ")"].concat());
    pointer.output(code);
    function(code, format_args!("(o {output}) Elem() {}", value.output), format_args!("pointee(o).({})", value.output));
}

/// Gives each name of a type the meaning that it has for the declaration of its shape.
pub(crate) fn alias(code: &mut Code, names: &ApiNames<'_>, id: TypeId) {
    let declaration = names.declaration(id);
    let containers = names.containers(id).iter().map(|it| (&*it.stem, names.stem(declaration, &it.layers), &it.layers));
    let mut rows = Vec::with_capacity(7);
    rows.extend(["", "Args", "Input", "Output"].map(|suffix| (names.of(id), names.of(declaration), suffix)));
    let mut constructor = None;
    for (own, declared, layers) in containers {
        if layers == &[Layer::Ptr] {
            constructor = Some(["var ", own, " = ", declared, "\n"]);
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

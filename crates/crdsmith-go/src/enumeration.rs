//! Prints an enum: a type whose constants are inputs.

use crdsmith_emit::{Code, comment};
use crdsmith_model::{Api, Enum, Literal, TypeId};

use crate::family::{Family, Registrations};
use crate::names::{ApiNames, Container};
use crate::object;
use crate::spelling::{Layer, Value, wrapped};
use crate::syntax;

pub(crate) fn declare(
    code: &mut Code,
    api: &Api<'_>,
    names: &ApiNames<'_>,
    (id, choices): (TypeId, &Enum),
    registrations: &mut Registrations,
) {
    let name = names.of(id);
    let family = Family::new(name.into(), name);
    let first = names.constants(id).first().map_or("", String::as_str);

    syntax::doc(code, &comment::of_enum(&api[id]));
    code.join(&["type ", name, " ", &Value::of(api, names, &choices.base, false).spell(names).plain, "\n"]);
    constants(code, names, id, choices);
    family.input(code, name);
    family.literal(code, name);
    family.output(code);
    registrations.add_value(&family, first);

    for container @ Container { layers, stem } in names.containers(id) {
        if layers != &[Layer::Ptr] {
            object::collection(code, names, id, container, registrations);
            continue;
        }
        let pointer = Family::new(wrapped(name, layers), stem);
        pointer.input(code, name);
        pointer.pointer(code, &family, name);
        registrations.add_value(&pointer, first);
    }
}

/// An alias has constants of its own too.
pub(crate) fn constants(code: &mut Code, names: &ApiNames<'_>, id: TypeId, choices: &Enum) {
    let constants = names.constants(id);
    let widest = constants.iter().map(|constant| constant.chars().count()).max().unwrap_or_default();
    code.block("const (", ")\n", |code| {
        for (constant, value) in constants.iter().zip(&choices.values) {
            code.line_with(|text| {
                text.push_str(constant);
                syntax::pad(text, widest - constant.chars().count());
                text.extend([names.of(id), " = ", &literal(value)]);
            });
        }
    });
}

fn literal(value: &Literal) -> String {
    match value {
        Literal::Boolean(value) => value.to_string(),
        Literal::Number(digits) => digits.to_string(),
        Literal::Text(text) => syntax::string(text),
    }
}

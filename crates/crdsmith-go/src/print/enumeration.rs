//! Prints an enum: a named string or number type whose constants are Pulumi inputs.

use crdsmith_emit::{Code, comment};
use crdsmith_model::{Enum, Literal, TypeId};

use super::input_output::{InputOutput, Registrations};
use super::{object, syntax};
use crate::lowered::{GoPackage, TypeIdentifiers, wrapped_type};

pub(super) fn declare(
    code: &mut Code,
    package: &GoPackage<'_>,
    id: TypeId,
    choices: &Enum,
    underlying: &str,
    registrations: &mut Registrations,
) {
    let names = &package.names[id];
    let name = &*names.name;
    let value = InputOutput::new(name.into(), name);
    let first_constant = names.constants.first().map_or("", String::as_str);

    syntax::doc(code, &comment::of_enum(&package.api[id]));
    code.join(&["type ", name, " ", underlying, "\n"]);
    constants(code, names, choices);
    value.input_interface(code, name);
    value.input_methods(code, name);
    value.output_type(code);
    registrations.add_with_sample(&value, first_constant);

    for container in &names.containers {
        if !container.is_pointer() {
            object::collection(code, names, container, registrations);
            continue;
        }
        let pointer = InputOutput::new(wrapped_type(name, &container.wrappers), &container.stem);
        pointer.input_interface(code, name);
        pointer.pointer_output(code, &value, name);
        registrations.add_with_sample(&pointer, first_constant);
    }
}

/// Prints the `const` block of an enum, or of an alias of an enum.
pub(super) fn constants(code: &mut Code, names: &TypeIdentifiers<'_>, choices: &Enum) {
    let widest = names.constants.iter().map(|constant| constant.chars().count()).max().unwrap_or_default();
    code.block("const (", ")\n", |code| {
        for (constant, value) in names.constants.iter().zip(&choices.values) {
            code.line_with(|text| {
                text.push_str(constant);
                syntax::end_column(text, widest - constant.chars().count());
                text.extend([&*names.name, " = ", &literal(value)]);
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

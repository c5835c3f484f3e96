//! Spells the types of members.

use crdsmith_model::{Side, Type};

use crate::names::ApiNames;

const FREE_FORM: &str = "ImmutableDictionary<string, object>";

/// Where a type is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    Args,
    Output,
    Resource,
}

/// The type of an argument, without the `?` of an optional one.
pub(crate) fn input(text: &mut String, names: &ApiNames<'_>, ty: &Type) {
    let (wrapper, inner) = match ty {
        Type::Nullable(inner) => return input(text, names, inner),
        Type::Enum(choices) if choices.id.is_none() => return input(text, names, &choices.base),
        Type::IntOrString | Type::Open(_) => {
            text.push_str("Input");
            return value(text, names, ty, Place::Args);
        }
        Type::List(inner) => ("InputList<", &**inner),
        Type::Map(inner) => ("InputMap<", &**inner),
        _ => ("Input<", ty),
    };
    text.push_str(wrapper);
    value(text, names, inner, Place::Args);
    text.push('>');
}

/// The type of a value that is known.
pub(crate) fn value(text: &mut String, names: &ApiNames<'_>, ty: &Type, place: Place) {
    let (side, suffix) = if place == Place::Args { ("Inputs", "Args") } else { ("Outputs", "") };
    match ty {
        Type::Any => text.push_str("object"),
        Type::Boolean => text.push_str("bool"),
        Type::Integer { wide } => text.push_str(if *wide && names.strict { "double" } else { "int" }),
        Type::Number => text.push_str("double"),
        Type::String | Type::Constant(_) => text.push_str("string"),
        Type::IntOrString => text.extend(["Union<", if names.strict { "double" } else { "int" }, ", string>"]),
        Type::Enum(choices) => match choices.id {
            Some(id) => text.extend(["global::", &names.own, ".", &names.enums[id]]),
            None => value(text, names, &choices.base, place),
        },
        Type::Open(id) if place == Place::Args => text.extend(["Union<", names.of(*id), "Args, ", FREE_FORM, ">"]),
        Type::Open(_) => text.push_str(FREE_FORM),
        Type::Named(id) if place == Place::Resource => {
            text.extend(["global::", &names.home(*id, Side::Output), ".", names.of(*id)]);
        }
        Type::Imported(at) => {
            let (export, side) = (&names.imports[*at], if place == Place::Args { Side::Input } else { Side::Output });
            text.extend(["global::", &names.namespace(true, side, &export.home), ".", &export.input, suffix]);
        }
        Type::Named(id) => text.extend([names.of(*id), suffix]),
        Type::Meta(meta) => text.extend(["global::Pulumi.Kubernetes.Types.", side, ".Meta.V1.", meta.name(), suffix]),
        Type::List(inner) | Type::Map(inner) => {
            text.push_str(if matches!(ty, Type::List(_)) { "ImmutableArray<" } else { "ImmutableDictionary<string, " });
            value(text, names, inner, place);
            text.push('>');
        }
        // Pulumi takes `null` for a value that is not set, so there is nothing more to say in a type.
        Type::Nullable(inner) => value(text, names, inner, place),
    }
}

pub(crate) fn is_collection(ty: &Type) -> bool {
    match ty {
        Type::Nullable(inner) => is_collection(inner),
        _ => matches!(ty, Type::List(_) | Type::Map(_)),
    }
}

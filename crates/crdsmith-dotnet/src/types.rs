//! Spells the types of members.

use crdsmith_model::Type;

use crate::names::ApiNames;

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
        Type::IntOrString => return text.push_str("InputUnion<int, string>"),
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
        Type::Integer { .. } => text.push_str("int"),
        Type::Number => text.push_str("double"),
        Type::String | Type::Constant(_) => text.push_str("string"),
        Type::IntOrString => text.push_str("Union<int, string>"),
        Type::Named(id) if place == Place::Resource => text.extend(["global::", &names.outputs, ".", names.of(*id)]),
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

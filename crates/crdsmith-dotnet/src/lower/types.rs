//! Maps the model's types to C#'s.

use crdsmith_model::{Side, Type};

use super::names::ClassNames;
use crate::lowered::TypeText;

const FREE_FORM_OBJECT: &str = "ImmutableDictionary<string, object>";

/// The kind of class in which a type is written, which decides its side and whether it needs its namespace.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ClassKind {
    Args,
    Output,
    /// Refers to output classes, but from another namespace.
    Resource,
}

/// The type of an argument, which takes a value or an `Output`: `Input<int>`, `InputList<string>`.
pub(super) fn input(names: &ClassNames<'_>, ty: &Type) -> TypeText {
    let (before, inner, after) = match ty {
        // The most common types need no allocation.
        Type::String => return "Input<string>".into(),
        Type::Boolean => return "Input<bool>".into(),
        Type::Nullable(inner) | Type::AlsoIntOrString(inner) => return input(names, inner),
        Type::Enum(choices) if choices.id.is_none() => return input(names, &choices.base),
        // The value is a `Union<..>`, and its input an `InputUnion<..>`.
        Type::IntOrString | Type::Open(_) => ("Input", ty, ""),
        Type::List(element) => ("InputList<", &**element, ">"),
        Type::Map(element) => ("InputMap<", &**element, ">"),
        _ => ("Input<", ty, ">"),
    };
    joined(&[before, &value(names, inner, ClassKind::Args), after])
}

/// The type of a plain value: `int`, `ImmutableArray<string>`.
pub(super) fn value(names: &ClassNames<'_>, ty: &Type, class: ClassKind) -> TypeText {
    let side = if class == ClassKind::Args { Side::Input } else { Side::Output };
    let suffix = side.pick("Args", "");
    let wide_integer = if names.api.strict { "double" } else { "int" };
    match ty {
        Type::Any => "object".into(),
        Type::Boolean => "bool".into(),
        Type::Integer { wide: true } => wide_integer.into(),
        Type::Integer { wide: false } => "int".into(),
        Type::Number => "double".into(),
        Type::String | Type::Constant(_) => "string".into(),
        Type::IntOrString => joined(&["Union<", wide_integer, ", string>"]),
        Type::Enum(choices) => match choices.id {
            Some(id) => joined(&["global::", &names.resource_namespace, ".", &names.enums[id]]),
            None => value(names, &choices.base, class),
        },
        Type::Open(id) if side == Side::Input => joined(&["Union<", names.of(*id), "Args, ", FREE_FORM_OBJECT, ">"]),
        Type::Open(_) => FREE_FORM_OBJECT.into(),
        Type::Named(id) if class == ClassKind::Resource => {
            joined(&["global::", &names.namespace_of(*id, side), ".", names.of(*id)])
        }
        Type::Named(id) => joined(&[names.of(*id), suffix]),
        Type::Imported(index) => {
            let export = &names.imports[*index];
            joined(&["global::", &names.namespace_of_import(export, side), ".", export.name(side)])
        }
        Type::Meta(meta) => joined(&[
            "global::Pulumi.Kubernetes.Types.",
            side.pick("Inputs", "Outputs"),
            ".Meta.V1.",
            meta.name(),
            suffix,
        ]),
        Type::List(element) => joined(&["ImmutableArray<", &value(names, element, class), ">"]),
        Type::Map(element) => joined(&["ImmutableDictionary<string, ", &value(names, element, class), ">"]),
        // An `InputUnion` would break programs that pass an `InputList<int>`, or an `Input<int>` that is null.
        Type::AlsoIntOrString(declared) => value(names, declared, class),
        // Pulumi treats `null` as unset, so a nullable type is the same as an optional one.
        Type::Nullable(inner) => value(names, inner, class),
    }
}

/// Whether the type is a list or a map.
pub(super) fn is_collection(ty: &Type) -> bool {
    match ty {
        Type::Nullable(inner) => is_collection(inner),
        _ => matches!(ty, Type::List(_) | Type::Map(_)),
    }
}

fn joined(parts: &[&str]) -> TypeText {
    parts.concat().into()
}

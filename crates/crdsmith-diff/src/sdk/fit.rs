//! Decides whether code that was written for a member's old type compiles with its new type.
//!
//! The names of types do not count here. A type that is renamed is reported once, and not at each member that holds it.

use crdsmith_emit::MemberSymbol;
use crdsmith_model::{Side, Type};

/// The old and the new member for one property.
pub(super) struct MemberPair<'a> {
    pub old: &'a MemberSymbol,
    pub new: &'a MemberSymbol,
    pub side: Side,
}

impl MemberPair<'_> {
    /// Whether an input has become required or optional in a way that programs notice. Without union types, an optional
    /// input is read back as another type than a required input.
    pub fn differs_in_presence(&self, has_union_types: bool) -> bool {
        self.side == Side::Input && self.old.required != self.new.required && (self.new.required || !has_union_types)
    }

    /// `has_union_types` is [`crdsmith_emit::Symbols::has_union_types`].
    pub fn fits(&self, has_union_types: bool) -> bool {
        let Self { old, new, side } = *self;
        if old.target.is_some() && new.target.is_some() && old.target != new.target {
            return false;
        }
        if !has_union_types {
            let only_names_differ =
                old.target.is_some() && old.required == new.required && same_shape(&old.ty, &new.ty);
            return only_names_differ || unqualified(&old.spelled_type) == unqualified(&new.spelled_type);
        }
        old.spelled_type == new.spelled_type
            || match side {
                Side::Input => is_subtype(&old.ty, &new.ty, side),
                Side::Output => is_subtype(&new.ty, &old.ty, side) && (new.required || !old.required),
            }
    }
}

/// Whether two types have the same lists and maps around the same sort of named type. A language without unions does
/// not show `null` in a type.
fn same_shape(a: &Type, b: &Type) -> bool {
    match (a, b) {
        (Type::Nullable(a), b) | (b, Type::Nullable(a)) => same_shape(a, b),
        (Type::List(a), Type::List(b)) | (Type::Map(a), Type::Map(b)) => same_shape(a, b),
        (Type::Named(_) | Type::Imported(_), Type::Named(_) | Type::Imported(_)) => true,
        (Type::Open(_), Type::Open(_)) => true,
        (Type::Enum(a), Type::Enum(b)) => a.base == b.base && a.id.is_some() == b.id.is_some(),
        _ => false,
    }
}

/// Whether every value of `narrow` is a value of `wide`, in a language with union types.
///
/// Two cases depend on the side. An output's enum may gain values, as Kubernetes' conventions allow. And a program may
/// have done anything with an output of any type, so no other type can take its place.
fn is_subtype(narrow: &Type, wide: &Type, side: Side) -> bool {
    match (narrow, wide) {
        _ if narrow == wide => true,
        (_, Type::Any) => side == Side::Input,
        (Type::Nullable(narrow), Type::Nullable(wide)) => is_subtype(narrow, wide, side),
        (Type::Nullable(_), _) => false,
        (_, Type::Nullable(wide)) => is_subtype(narrow, wide, side),
        (Type::AlsoIntOrString(declared), _) if side == Side::Output => is_subtype(declared, wide, side),
        (_, Type::AlsoIntOrString(declared)) => {
            is_subtype(narrow, declared, side) || (side == Side::Input && is_subtype(narrow, &Type::IntOrString, side))
        }
        (Type::List(narrow), Type::List(wide)) | (Type::Map(narrow), Type::Map(wide)) => is_subtype(narrow, wide, side),
        (Type::Enum(narrow), Type::Enum(wide)) => match side {
            Side::Input => narrow.values.iter().all(|value| wide.values.contains(value)),
            Side::Output => {
                is_subtype(&narrow.base, &wide.base, side)
                    && wide.values.iter().all(|value| narrow.values.contains(value))
            }
        },
        (Type::Enum(narrow), _) => is_subtype(&narrow.base, wide, side),
        (Type::Integer { .. }, Type::Integer { .. } | Type::Number) => true,
        (Type::Integer { .. } | Type::String, Type::IntOrString) => side == Side::Input,
        (Type::Named(_) | Type::Imported(_), Type::Named(_) | Type::Imported(_)) => true,
        (Type::Open(_), Type::Open(_)) => true,
        (Type::Named(_), Type::Open(_)) => side == Side::Input,
        _ => false,
    }
}

/// A type without the packages of its classes: `List<Foo>` for `java.util.List<com.example.Foo>`. A back end writes a
/// package only where a class's own name would be ambiguous, so a package may come or go while the type stays.
pub(super) fn unqualified(spelled: &str) -> String {
    let mut text = String::with_capacity(spelled.len());
    let mut word_start = 0;
    for c in spelled.replace("::", ".").chars() {
        if c == '.' {
            text.truncate(word_start);
            continue;
        }
        text.push(c);
        if !c.is_alphanumeric() && !matches!(c, '_' | '@') {
            word_start = text.len();
        }
    }
    text
}

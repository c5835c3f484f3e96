//! The habits of crd2pulumi that the model keeps, so that programs written against its SDKs still compile.
//!
//! All but the first concern Patch twins. They hold only while nothing is required: under `strict`, and for built-in
//! Kinds, a Patch must never lead to a plain type, which could insist on a field.

use crdsmith_schema::{JsonType, Schema};

use crate::Role;

/// What the keys `arg` and `args` add to the name of a type. Most languages already have a `<Parent>Args`.
pub(crate) fn special_word(key: &str) -> Option<&'static str> {
    (key.eq_ignore_ascii_case("arg") || key.eq_ignore_ascii_case("args")).then_some("Arguments")
}

/// Whether crd2pulumi takes an object for a Kind's List, which has no twin. An example is `spec.allowList` with an
/// array `items`.
pub(crate) fn is_taken_for_a_list(name: &str, schema: &Schema) -> bool {
    name.ends_with(Role::List.suffix())
        && schema.property("items").is_some_and(|items| items.schema.json_type == Some(JsonType::Array))
}

/// Whether crd2pulumi takes a plain type, such as that of `spec.jsonPatch`, for a twin. Its fields then have the
/// twins' types, which programs in languages without aliases spell out.
pub(crate) fn is_taken_for_a_twin(name: &str) -> bool {
    name.ends_with(Role::Patch.suffix())
}

/// The lists and maps inside which a twin's field has a twin's type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TwinsInside {
    /// Lists and maps at any depth.
    Everything,
    /// One list, as in crd2pulumi: the values of a map and the items of a list of lists keep the plain type.
    OneList,
    /// No further list or map.
    Nothing,
}

impl TwinsInside {
    /// What holds for the items of a list, or `None` if they keep the plain type.
    pub fn list(self) -> Option<Self> {
        match self {
            Self::Everything => Some(Self::Everything),
            Self::OneList => Some(Self::Nothing),
            Self::Nothing => None,
        }
    }
}

//! The options that shape a model.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What shapes a model, beside its definitions.
///
/// Each field is also a key of `crdsmith.toml`, a flag and a part of every unit's key. The first paragraph of a field's
/// doc comment is the help of its flag.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
pub struct Options {
    /// Make required fields required and enums enums, and type what is declared beside unknown fields.
    pub strict: bool,
    /// Give each Kind a Patch resource, and each type a twin for that resource.
    #[serde(rename = "no-patch", with = "negated")]
    #[schemars(with = "bool", description = "Leave out the Patch resources.")]
    pub patch: bool,
    /// Give each Kind a List resource.
    #[serde(rename = "no-list", with = "negated")]
    #[schemars(with = "bool", description = "Leave out the List resources.")]
    pub list: bool,
    /// Give equal types one [`ShapeId`](crate::ShapeId).
    #[serde(rename = "no-share", with = "negated")]
    #[schemars(with = "bool", description = "Declare every type in full, with no aliases.")]
    pub share: bool,
    /// Also alias each resource from NAME:group/version:Kind, for each of these package names.
    #[serde(rename = "alias-package")]
    #[schemars(extend("x-value" = "NAME"))]
    pub alias_packages: Vec<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self { strict: false, patch: true, list: true, share: true, alias_packages: Vec::new() }
    }
}

/// Stores a field such as `patch` under a key with the opposite meaning, such as `no-patch`.
mod negated {
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(is_on: &bool, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bool(!is_on)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<bool, D::Error> {
        bool::deserialize(deserializer).map(|is_off| !is_off)
    }
}

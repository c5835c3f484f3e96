//! The lossless form of what a source holds. [`crate::parse_whole`] keeps it, and a run that only generates does not.

mod crd;
mod installable;
mod outline;
mod schema;

use std::sync::Arc;

pub use crd::{Crd, CrdVersion, Names, Scope};
pub use installable::InstallableCrd;
pub use outline::CrdOutline;
pub use schema::{ListType, Rule, WholeSchema};
use serde_json::Value;

/// What a [`crate::Definition`] is a projection of.
#[derive(Debug)]
pub struct Whole {
    /// The CRD, shared between its versions. A definition from an OpenAPI document has none.
    pub crd: Option<Arc<Crd>>,
    /// What the API server enforces for this version, in the normal form that [`crate::Located::enforced_digest`]
    /// is taken of: `{"plural": .., "scope": .., "subresources": .., "schema": ..}` and so on.
    pub enforced: Value,
}

/// The items of a list. Any other value has none.
fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn strings(value: &Value) -> Vec<&str> {
    items(value).iter().filter_map(Value::as_str).collect()
}

/// Kubernetes takes null as unset.
fn if_set(value: &Value) -> Option<&Value> {
    (!value.is_null()).then_some(value)
}

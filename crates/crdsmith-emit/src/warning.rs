//! What a back end tells the user about a definition.

use crdsmith_model::Gvk;
use serde::{Deserialize, Serialize};

/// Something about a definition that its SDK's users should know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Warning {
    /// The definition.
    pub gvk: Gvk,
    /// The path of the property concerned.
    pub property: Option<String>,
    /// What is the matter.
    pub message: String,
    /// What to do about it.
    pub help: String,
}

impl Warning {
    /// `language` cannot send the root property `key`. `alternative` can: "Python", or "another language".
    pub fn root_property_not_sent(gvk: &Gvk, key: &str, language: &str, alternative: &str) -> Self {
        Self {
            gvk: gvk.clone(),
            property: Some(key.to_owned()),
            message: format!("{language} cannot send the root property `{key}`, which Pulumi keeps for itself"),
            help: format!("to set it, apply the object from YAML or from {alternative}"),
        }
    }
}

/// Whether every Pulumi resource already has an output of this name, so that a Kind's root property cannot have it.
pub fn is_resource_identity(key: &str) -> bool {
    matches!(key, "id" | "urn")
}

/// Takes warnings.
pub trait Warnings {
    /// Where they go.
    fn outlet(&mut self) -> Outlet<'_>;
}

/// Where warnings go.
pub enum Outlet<'a> {
    /// To a list.
    List(&'a mut Vec<Warning>),
    /// To a sink.
    Sink(&'a mut dyn crate::Sink),
}

impl Outlet<'_> {
    pub(crate) fn push(&mut self, warning: Warning) {
        match self {
            Self::List(list) => list.push(warning),
            Self::Sink(sink) => sink.warn(warning),
        }
    }
}

impl Warnings for Vec<Warning> {
    fn outlet(&mut self) -> Outlet<'_> {
        Outlet::List(self)
    }
}

impl Warnings for dyn crate::Sink + '_ {
    fn outlet(&mut self) -> Outlet<'_> {
        Outlet::Sink(self)
    }
}

//! What a back end tells the user about a definition.

use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_model::Gvk;
use serde::{Deserialize, Serialize};

/// Something about a definition that its SDK's users should know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Warning {
    /// The definition. A back end knows no files, so the engine finds the location from this.
    pub gvk: Gvk,
    /// The warning, without a location.
    pub diagnostic: Diagnostic,
}

impl Warning {
    /// A warning about the definition `gvk`.
    pub fn new(gvk: &Gvk, diagnostic: Diagnostic) -> Self {
        Self { gvk: gvk.clone(), diagnostic }
    }

    /// `language` cannot send the root property `key`. `alternative` can: "Python", or "another language".
    pub fn root_property_not_sent(gvk: &Gvk, key: &str, language: &str, alternative: &str) -> Self {
        let diagnostic = Diagnostic::warning(
            codes::PROPERTY_NOT_SENT,
            format!("{language} cannot send the root property `{key}`, which Pulumi keeps for itself"),
            format!("to set it, apply the object from YAML or from {alternative}"),
        );
        Self::new(gvk, diagnostic.at_property(key.to_owned()))
    }

    /// The Kind's types are in `namespace`, where the official SDK has a type of the same name.
    pub fn official_type_clash(gvk: &Gvk, message: String, namespace: &str) -> Self {
        let group = &gvk.group;
        let help = format!("move the Kind's types out of `{namespace}` with `--module {group}=NAME`");
        let config_help = format!("move the Kind's types out of `{namespace}` with `module.\"{group}\" = \"NAME\"`");
        Self::new(gvk, Diagnostic::warning(codes::OFFICIAL_TYPE_CLASH, message, help).with_config_help(config_help))
    }
}

/// Whether every Pulumi resource already has an output of this name, so that a Kind's root property cannot have it.
pub fn is_resource_identity(key: &str) -> bool {
    matches!(key, "id" | "urn")
}

//! The language's options, and the emitter that they give.

use crdsmith_emit::{Emitter, Release};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::DotnetBackend;
use crate::lower::namespaces;

/// Changes whenever this crate's sources do.
pub const FINGERPRINT: &str = env!("CRDSMITH_FINGERPRINT");

/// Options of a C# SDK.
// Each field is also a flag, a key of the config and a part of every unit's key.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Dotnet {
    /// The end of the project's name: my-crds gives Pulumi.MyCrds.
    ///
    /// The default is `crds`.
    pub name: String,
    /// What every namespace starts with.
    ///
    /// The default is `Pulumi`.
    pub namespace: String,
}

impl Default for Dotnet {
    fn default() -> Self {
        Self { name: "crds".into(), namespace: "Pulumi".into() }
    }
}

/// The emitter for these options, or what is wrong with them.
pub fn emitter(options: &Dotnet, release: &Release) -> Result<Box<dyn Emitter>, String> {
    let root = namespaces::dotted(&options.namespace)?;
    let name = format!("{root}.{}", namespaces::dotted(&options.name)?);
    namespaces::check_package(&name)?;
    Ok(Box::new(DotnetBackend { root, name, release: release.clone() }))
}

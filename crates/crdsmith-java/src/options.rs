//! The language's options, and the emitter that they give.

use crdsmith_emit::{Emitter, Release};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::JavaBackend;
use crate::lower::packages::PackageRoots;

/// Changes whenever this crate's sources do.
pub const FINGERPRINT: &str = env!("CRDSMITH_FINGERPRINT");

/// Options of a Java SDK.
// Each field is also a flag, a key of the config and a part of every unit's key.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Java {
    /// The last part of the resources' Java package.
    ///
    /// The default is `crds`.
    pub name: String,
    /// What every Java package starts with.
    ///
    /// The default is `com.pulumi`.
    #[schemars(extend("x-value" = "PACKAGE"))]
    pub base_package: String,
    /// How a Java package spells a group and version.
    pub layout: JavaLayout,
    /// The Maven group. By default it is the base package.
    #[schemars(extend("x-value" = "ID"))]
    pub group_id: Option<String>,
    /// The Maven artifact. By default it is the name.
    #[schemars(extend("x-value" = "ID"))]
    pub artifact_id: Option<String>,
}

impl Default for Java {
    fn default() -> Self {
        let (name, base_package) = ("crds".into(), "com.pulumi".into());
        Self { name, base_package, layout: JavaLayout::default(), group_id: None, artifact_id: None }
    }
}

/// How a Java package spells a group and version.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum JavaLayout {
    /// `gateway.v1`, as in the official SDK and in crd2pulumi up to 1.5.
    Short,
    /// `gateway.networking.k8s.io_v1`, as in crd2pulumi 1.6.
    #[default]
    Full,
}

/// The emitter for these options, or what is wrong with them.
pub fn emitter(options: &Java, release: &Release) -> Result<Box<dyn Emitter>, String> {
    Ok(Box::new(JavaBackend { roots: PackageRoots::new(options)?, release: release.clone() }))
}

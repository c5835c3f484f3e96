//! The language's options, and the emitter that they give.

use crdsmith_emit::{Emitter, Release};

use crate::JavaBackend;
use crate::lower::packages::PackageRoots;

/// Options of a Java SDK.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Java {
    /// The Maven artifact's name and the last part of the resources' package, `crds` by default.
    pub name: String,
    /// The Maven group and the start of every package, `com.pulumi` by default.
    pub base_package: String,
    /// How groups and versions are spelled in packages.
    pub layout: JavaLayout,
    /// The Maven group, if it is not `base_package`.
    pub group_id: Option<String>,
    /// The Maven artifact, if it is not `name`.
    pub artifact_id: Option<String>,
}

impl Default for Java {
    fn default() -> Self {
        let (name, base_package) = ("crds".into(), "com.pulumi".into());
        Self { name, base_package, layout: JavaLayout::default(), group_id: None, artifact_id: None }
    }
}

/// How a Java package spells a group and version.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

//! The language's options, and the emitter that they give.

use crdsmith_emit::{Emitter, Release};

use crate::DotnetBackend;
use crate::lower::namespaces;

/// Options of a C# SDK.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dotnet {
    /// The package's name, `crds` by default. `my-crds` gives `Pulumi.MyCrds`.
    pub name: String,
    /// What every namespace starts with, `Pulumi` by default.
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

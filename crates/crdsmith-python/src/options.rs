//! The language's options, and the emitter that they give.

use crdsmith_emit::{Emitter, Release};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::backend::PythonBackend;

/// Changes whenever this crate's sources do.
pub const FINGERPRINT: &str = env!("CRDSMITH_FINGERPRINT");

/// Options of a Python SDK. The package and its distribution are called `<prefix>_<name>`.
// Each field is also a flag, a key of the config and a part of every unit's key.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Python {
    /// The end of the Python package's name, which is PREFIX_NAME.
    ///
    /// The default is `crds`.
    pub name: String,
    /// The start of the Python package's name.
    ///
    /// The default is `pulumi`.
    #[schemars(extend("x-value" = "PREFIX"))]
    pub package_prefix: String,
}

impl Default for Python {
    fn default() -> Self {
        Self { name: "crds".into(), package_prefix: "pulumi".into() }
    }
}

/// The emitter for these options, or what is wrong with them.
pub fn emitter(options: &Python, release: &Release) -> Result<Box<dyn Emitter>, String> {
    let name = format!("{}_{}", options.package_prefix, options.name).replace(['-', '.'], "_");
    let legal = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if !legal || !name.starts_with(|c: char| c.is_ascii_alphabetic()) || name.ends_with('_') || name.len() > 100 {
        let rule =
            "use up to 100 letters, digits, `-`, `_` and `.`, start with a letter and end with a letter or digit";
        return Err(format!("{name:?} cannot be a Python package's name: {rule}"));
    }
    if name.eq_ignore_ascii_case("pulumi_kubernetes") {
        return Err(format!(
            "a package called {name} would hide the Kubernetes SDK that it needs: choose another name"
        ));
    }
    Ok(Box::new(PythonBackend { name, release: release.clone() }))
}

//! The language's options, and the emitter that they give.

use crdsmith_emit::{Emitter, Release};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::backend::GoBackend;

/// Changes whenever this crate's sources do.
pub const FINGERPRINT: &str = env!("CRDSMITH_FINGERPRINT");

/// Options of a Go SDK.
// Each field is also a flag, a key of the config and a part of every unit's key.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Go {
    /// The package's name, which is also the module's path if no import path is known.
    ///
    /// The default is `crds`.
    pub name: String,
    /// The import path of the output folder. By default it comes from the enclosing go.mod.
    #[schemars(extend("x-value" = "PATH"))]
    pub import_path: Option<String>,
    /// Write a go.mod, so that the output folder is a module of its own.
    pub module: bool,
}

impl Default for Go {
    fn default() -> Self {
        Self { name: "crds".into(), import_path: None, module: false }
    }
}

/// The emitter for these options, or what is wrong with them. `found` is the import path that a `go.mod` above the
/// output folder gives it.
pub fn emitter(options: &Go, release: &Release, found: Option<String>) -> Result<Box<dyn Emitter>, String> {
    let import_path = options.import_path.clone().or_else(|| options.module.then(|| options.name.clone()));
    if let Some(path) = import_path.as_deref().filter(|path| !is_import_path(path)) {
        let rule = "use letters, digits, `-`, `_`, `.` and `~` between slashes, as in example.com/infra/crds";
        return Err(format!("{path:?} cannot be a Go import path: {rule}"));
    }
    let root = import_path.clone().or(found.filter(|path| is_import_path(path)));
    Ok(Box::new(GoBackend { import_path, root, module: options.module, release: release.clone() }))
}

fn is_import_path(path: &str) -> bool {
    let legal = |c: char| c.is_ascii_alphanumeric() || "-_.~".contains(c);
    let is_element = |part: &str| part.chars().all(legal) && part.ends_with(|last| last != '.');
    path.starts_with(|first: char| first.is_ascii_alphanumeric()) && path.split('/').all(is_element)
}

//! The language's options, and the emitter that they give.

use crdsmith_emit::{Emitter, Release};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Package;
use crate::print::source::Form;

/// Changes whenever this crate's sources do.
pub const FINGERPRINT: &str = env!("CRDSMITH_FINGERPRINT");

/// Options of a TypeScript SDK.
// Each field is also a flag, a key of the config and a part of every unit's key.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Nodejs {
    /// The npm package's name. A name with a scope, such as @acme/crds, overrides the namespace.
    ///
    /// The default is `crds`.
    pub name: String,
    /// The package's npm scope.
    ///
    /// The default is `pulumi`.
    #[schemars(extend("x-value" = "SCOPE"))]
    pub namespace: String,
    /// Write .js and .d.ts files instead of .ts files, so that there is nothing to build.
    pub compiled: bool,
    /// The URL of the registry that `npm publish` uses.
    #[schemars(extend("x-value" = "URL"))]
    pub registry: Option<String>,
}

impl Default for Nodejs {
    fn default() -> Self {
        Self { name: "crds".into(), namespace: "pulumi".into(), compiled: false, registry: None }
    }
}

/// The emitter for these options, or what is wrong with them.
pub fn emitter(options: &Nodejs, release: &Release) -> Result<Box<dyn Emitter>, String> {
    let scoped = options.name.strip_prefix('@').and_then(|scoped| scoped.split_once('/'));
    let (scope, name) = scoped.unwrap_or((options.namespace.trim_start_matches('@'), &options.name));
    let legal = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    for part in [scope, name] {
        if !part.chars().all(legal) || !part.starts_with(|c: char| c.is_ascii_alphanumeric()) {
            let rule = "use letters, digits, `-`, `_` and `.`, starting with a letter or digit";
            return Err(format!("{part:?} cannot be part of an npm package's name: {rule}"));
        }
    }
    let form = if options.compiled { Form::Compiled } else { Form::Sources };
    let (registry, release) = (options.registry.clone(), release.clone());
    Ok(Box::new(Package { scope: scope.into(), name: name.into(), form, registry, release }))
}

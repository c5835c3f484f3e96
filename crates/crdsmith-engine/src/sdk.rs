//! The SDKs of a config, as the projects that depend on them see them.

use std::path::PathBuf;

use crdsmith_emit::Release;

use crate::options::Output;

/// One output of a package of the config.
#[derive(Clone, Debug)]
pub struct Sdk {
    /// The package's name in the config.
    pub package: String,
    /// The language's key, such as `nodejs`.
    pub language: &'static str,
    /// The SDK's folder.
    pub folder: PathBuf,
    /// The [`dependency_name`], which is empty if there is none.
    pub name: String,
    /// Whether the SDK has the component that installs its CRDs.
    pub with_crds: bool,
}

impl Sdk {
    pub(crate) fn new(package: &str, output: &Output, with_crds: bool) -> Self {
        Self {
            package: package.to_owned(),
            language: output.language.facts().key,
            folder: output.path.clone(),
            name: dependency_name(output).unwrap_or_default(),
            with_crds,
        }
    }
}

/// The name by which a project depends on an SDK: `@pulumi/crds` in TypeScript, `pulumi_crds` in Python, the folder's
/// import path in Go, `Pulumi.Crds` in C# and `com.pulumi:crds` in Java. A Go SDK that is in no module has none.
pub fn dependency_name(output: &Output) -> Option<String> {
    let import_path = output.language.enclosing_import_path(&output.path);
    output.language.emitter(&Release::default(), import_path).ok()?.dependency_name()
}

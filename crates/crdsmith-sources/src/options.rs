//! The options of one source.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Deserialize;

/// How to read one source. An option for another kind of source has no effect.
// Each field is also a key of a source's table in the config, and a flag.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct SourceOptions {
    /// Values for a chart, each as `helm --set` takes it.
    #[schemars(extend("x-value" = "KEY=VALUE", "x-sources" = ["helm:"]))]
    pub helm_set: Vec<String>,
    /// Files of values for a chart.
    #[schemars(extend("x-value" = "FILE", "x-sources" = ["helm:"]))]
    pub helm_values: Vec<PathBuf>,
    /// The version of Kubernetes to render a chart for.
    #[schemars(extend("x-value" = "VERSION", "x-sources" = ["helm:", "kustomize:"]))]
    pub helm_kube_version: Option<String>,
    /// API versions that a chart finds in `.Capabilities.APIVersions`.
    #[schemars(extend("x-value" = "GROUP/VERSION", "x-sources" = ["helm:", "kustomize:"]))]
    pub helm_api_versions: Vec<String>,
    /// Render the `helmCharts` of a kustomization.
    #[schemars(extend("x-sources" = ["kustomize:"]))]
    pub enable_helm: bool,
    /// Which files a kustomization may read.
    #[schemars(extend("x-value" = "RESTRICTOR", "x-sources" = ["kustomize:"]))]
    pub load_restrictor: LoadRestrictor,
    /// The environment variable that holds the bearer token to send to a URL.
    #[schemars(extend("x-value" = "NAME", "x-sources" = ["https://", "http://"]))]
    pub token_env: Option<String>,
    /// Leave the paths that match out of folders, globs, git repositories and charts.
    #[schemars(extend("x-value" = "GLOB"))]
    pub ignore: Vec<String>,
}

/// The values of kustomize's `--load-restrictor`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum LoadRestrictor {
    /// Only files in or below the kustomization's folder.
    #[default]
    #[serde(rename = "LoadRestrictionsRootOnly")]
    RootOnly,
    /// Any file.
    #[serde(rename = "LoadRestrictionsNone")]
    Unrestricted,
}

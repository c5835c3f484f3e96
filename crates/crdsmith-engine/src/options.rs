//! What to generate, and how to go about it.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use crdsmith_sources::Request;

use crate::{Language, SourceOptions};

/// A set of CRDs and the SDKs to make of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Package {
    /// Files, folders, globs, URLs, `-` for standard input, or `git+`, `github:`, `helm:`, `kustomize:` or `cluster:`
    /// sources.
    pub sources: Vec<OsString>,
    /// How to read some of them.
    pub source_options: BTreeMap<OsString, SourceOptions>,
    /// The SDKs.
    pub outputs: Vec<Output>,
    /// Where to write the package as a Pulumi schema, if anywhere.
    pub schema_path: Option<PathBuf>,
    /// The SDKs' semantic version, `0.0.0-dev` by default. A leading `v` is removed.
    pub version: String,
    /// Globs over `group/version/Kind`. If there are any, only what matches one is generated.
    pub include: Vec<String>,
    /// Globs over `group/version/Kind` to leave out.
    pub exclude: Vec<String>,
    /// Names for modules, by API group.
    pub modules: BTreeMap<String, String>,
    /// Generate Patch resources. On by default.
    pub patch: bool,
    /// Generate List resources. On by default.
    pub list: bool,
    /// Declare each shape once, and make its other names aliases. On by default.
    pub share: bool,
    /// Make required fields required and enums enums, and type what is declared beside unknown fields.
    pub strict: bool,
    /// The Kubernetes provider's version. By default an SDK follows the installed one.
    pub provider_version: Option<String>,
    /// Packages from whose tokens each resource is also aliased.
    pub alias_packages: Vec<String>,
    /// One line for the SDKs' manifests.
    pub description: Option<String>,
    /// An SPDX expression for the manifests.
    pub license: Option<String>,
    /// The URL of the SDKs' sources, for the manifests.
    pub repository: Option<String>,
    /// The folder that the paths in its sources start from.
    pub(crate) base: PathBuf,
    /// As [`Settings::force`], for this package.
    pub(crate) force: bool,
}

impl Package {
    /// A package with default options and no outputs yet.
    pub fn new(sources: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self {
            sources: sources.into_iter().map(Into::into).collect(),
            source_options: BTreeMap::new(),
            outputs: Vec::new(),
            schema_path: None,
            version: "0.0.0-dev".into(),
            include: Vec::new(),
            exclude: Vec::new(),
            modules: BTreeMap::new(),
            patch: true,
            list: true,
            share: true,
            strict: false,
            provider_version: None,
            alias_packages: Vec::new(),
            description: None,
            license: None,
            repository: None,
            base: PathBuf::new(),
            force: false,
        }
    }

    pub(crate) fn requests(&self) -> Vec<Request<'_>> {
        static NONE: LazyLock<SourceOptions> = LazyLock::new(SourceOptions::default);
        let options = |text| self.source_options.get(text).unwrap_or(&NONE);
        self.sources.iter().map(|text| Request { text, base: &self.base, options: options(text) }).collect()
    }
}

/// One SDK.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Output {
    /// Its folder, which no other output may have.
    pub path: PathBuf,
    /// Its language, with that language's options.
    pub language: Language,
}

impl Output {
    /// An SDK in `language`, in the folder `path`.
    pub fn new(path: impl Into<PathBuf>, language: Language) -> Self {
        Self { path: path.into(), language }
    }
}

/// How an engine works. None of this changes what a successful run writes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// How many threads to use. By default, one for each core.
    pub jobs: Option<NonZeroUsize>,
    /// Where to remember things between processes, if anywhere. By default, `crdsmith` in the user's cache folder.
    pub cache_dir: Option<PathBuf>,
    /// Take remote sources from the cache, and never use the network.
    pub offline: bool,
    /// How long fetching one source may take. By default, two minutes.
    pub timeout: Duration,
    /// Write into a folder that holds other files, and remove those that crd2pulumi generated.
    pub force: bool,
    /// Skip broken input with a warning, and keep what was generated from it before.
    pub keep_going: bool,
}

impl Default for Settings {
    fn default() -> Self {
        let cache_dir = dirs::cache_dir().map(|folder| folder.join("crdsmith"));
        let timeout = Duration::from_secs(120);
        Self { jobs: None, cache_dir, offline: false, timeout, force: false, keep_going: false }
    }
}

/// Options that make no sense, whatever the input. Nothing was read or written.
#[derive(Clone, Debug)]
pub struct InvalidOptions(pub(crate) String);

impl fmt::Display for InvalidOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for InvalidOptions {}

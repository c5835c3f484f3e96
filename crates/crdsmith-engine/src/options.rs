//! The options of a package and of an engine.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fmt;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_sources::lock::Pins;
use crdsmith_sources::{Request, SourceOptions};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::language::Language;

/// A set of CRDs and the SDKs to generate from them.
// Each field that serde does not skip is a key of the config and a flag. `keys.rs` explains the annotations.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(default = "Package::without_sources", rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Package {
    /// Files, folders, globs, URLs, `-` for standard input, or `git+`, `github:`, `helm:`, `kustomize:` or `cluster:`
    /// sources.
    #[serde(skip)]
    pub sources: Vec<OsString>,
    /// The options of those sources that have any.
    #[serde(skip)]
    pub source_options: BTreeMap<OsString, SourceOptions>,
    /// The SDKs.
    #[serde(skip)]
    pub outputs: Vec<Output>,
    /// Take only what matches one of these globs over group/version/Kind.
    #[schemars(extend("x-value" = "GLOB", "x-selects" = true))]
    pub include: Vec<String>,
    /// Leave out what matches one of these globs over group/version/Kind.
    #[schemars(extend("x-value" = "GLOB", "x-selects" = true))]
    pub exclude: Vec<String>,
    /// The generated package's semantic version.
    ///
    /// The default is `0.0.0-dev`. A leading `v` is removed.
    pub version: String,
    /// Write into a folder that holds other files, and remove those that crd2pulumi generated.
    pub(crate) force: bool,
    /// The options of the model. The public fields `patch`, `list`, `share`, `strict` and `alias_packages` override it.
    #[serde(flatten)]
    model: crdsmith_model::Options,
    /// Generate Patch resources. On by default.
    #[serde(skip)]
    pub patch: bool,
    /// Generate List resources. On by default.
    #[serde(skip)]
    pub list: bool,
    /// Declare each shape once, and make its other names aliases. On by default.
    #[serde(skip)]
    pub share: bool,
    /// Make required fields required and enums enums, and type what is declared beside unknown fields.
    #[serde(skip)]
    pub strict: bool,
    /// Packages from whose tokens each resource is also aliased.
    #[serde(skip)]
    pub alias_packages: Vec<String>,
    /// Name the module of an API group. A group may hold `*`, and a name `{label}`, the group's first label.
    #[serde(rename = "module")]
    #[schemars(extend("x-value" = "GROUP=NAME"))]
    pub modules: BTreeMap<String, String>,
    /// Put the CRDs in each SDK, with a component that installs them.
    pub with_crds: bool,
    /// Pin the Kubernetes provider. By default an SDK follows the installed Kubernetes SDK.
    #[schemars(extend("x-value" = "VERSION"))]
    pub provider_version: Option<String>,
    /// Also write the package as a Pulumi schema, in this file.
    #[schemars(extend("x-value" = "FILE"))]
    pub schema_path: Option<PathBuf>,
    /// One line that describes the package, for the SDKs' manifests.
    #[schemars(extend("x-value" = "TEXT"))]
    pub description: Option<String>,
    /// The licence as an SPDX expression, for the SDKs' manifests.
    #[schemars(extend("x-value" = "SPDX"))]
    pub license: Option<String>,
    /// The URL of the SDKs' sources, for their manifests.
    #[schemars(extend("x-value" = "URL"))]
    pub repository: Option<String>,
    /// The folder that relative paths in the sources start from.
    #[serde(skip)]
    pub(crate) base: PathBuf,
    /// The pins that `list` and `diff` read the sources at, if the package comes from a config.
    #[serde(skip)]
    pub(crate) pins: Pins,
}

impl Package {
    /// A package with default options and no outputs yet.
    pub fn new(sources: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self { sources: sources.into_iter().map(Into::into).collect(), ..Self::without_sources() }
    }

    fn without_sources() -> Self {
        let model = crdsmith_model::Options::default();
        Self {
            sources: Vec::new(),
            source_options: BTreeMap::new(),
            outputs: Vec::new(),
            include: Vec::new(),
            exclude: Vec::new(),
            version: "0.0.0-dev".into(),
            force: false,
            patch: model.patch,
            list: model.list,
            share: model.share,
            strict: model.strict,
            alias_packages: model.alias_packages.clone(),
            model,
            modules: BTreeMap::new(),
            with_crds: false,
            provider_version: None,
            schema_path: None,
            description: None,
            license: None,
            repository: None,
            base: PathBuf::new(),
            pins: Pins::new(),
        }
    }

    /// Copies the deserialized options of the model to the public fields that stand for them.
    pub(crate) fn with_model_fields_filled(mut self) -> Self {
        self.patch = self.model.patch;
        self.list = self.model.list;
        self.share = self.model.share;
        self.strict = self.model.strict;
        self.alias_packages.clone_from(&self.model.alias_packages);
        self
    }

    /// The options of the model, with whatever a caller has set in the public fields.
    pub(crate) fn model_options(&self) -> crdsmith_model::Options {
        let mut options = self.model.clone();
        options.patch = self.patch;
        options.list = self.list;
        options.share = self.share;
        options.strict = self.strict;
        options.alias_packages.clone_from(&self.alias_packages);
        options
    }

    /// Gives a source another text. Its options stay.
    pub(crate) fn replace_source(&mut self, old: &OsStr, new: OsString) {
        self.sources.iter_mut().filter(|source| *source == old).for_each(|source| source.clone_from(&new));
        if let Some(options) = self.source_options.remove(old) {
            self.source_options.insert(new, options);
        }
    }

    /// Each source with its options.
    pub(crate) fn requests(&self) -> Vec<Request<'_>> {
        static NO_OPTIONS: LazyLock<SourceOptions> = LazyLock::new(SourceOptions::default);
        let options = |text| self.source_options.get(text).unwrap_or(&NO_OPTIONS);
        self.sources.iter().map(|text| Request { text, base: &self.base, options: options(text) }).collect()
    }
}

/// One SDK.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Output {
    /// The SDK's folder, which no other output may have.
    pub path: PathBuf,
    /// The SDK's language, with that language's options.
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
pub struct InvalidOptions {
    diagnostic: Box<Diagnostic>,
    /// The key that is at fault, such as `version` or `nodejs.name`, if the fault is in one key.
    pub(crate) key: Option<String>,
}

impl InvalidOptions {
    /// The error as a diagnostic, with its stable code.
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.diagnostic
    }

    pub(crate) fn new(diagnostic: Diagnostic) -> Self {
        Self { diagnostic: Box::new(diagnostic), key: None }
    }

    /// A bad value of `key`. `advice` is given the option's name in backticks, once as a flag and once as a key.
    pub(crate) fn of_key(key: &str, message: impl Into<String>, advice: impl Fn(&str) -> String) -> Self {
        let flag_help = advice(&format!("`--{}`", key.replace('.', "-")));
        let config_help = advice(&format!("`{key}`"));
        let diagnostic = Diagnostic::error(codes::INVALID_OPTION, message, flag_help).with_config_help(config_help);
        Self { diagnostic: Box::new(diagnostic), key: Some(key.to_owned()) }
    }

    pub(crate) fn into_diagnostic(self) -> Diagnostic {
        *self.diagnostic
    }
}

/// One line: the message and then the advice.
impl fmt::Display for InvalidOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.diagnostic.message, self.diagnostic.help)
    }
}

impl std::error::Error for InvalidOptions {}

//! Every back end and every option, for crdsmith's own command line and tools. This is not part of the stable API.
//!
//! Flags and `crdsmith.toml` are both turned into [`Table`]s, which the functions here deserialize.

use std::path::PathBuf;
use std::sync::LazyLock;

use crdsmith_emit::{Emitter, Release};
use crdsmith_sources::SourceOptions;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

pub use crate::keys::{Key, ValueKind};
use crate::language::Language;
use crate::options::{Output, Package};
pub use crate::sdk::{Sdk, dependency_name};

/// The values of some keys.
pub type Table = serde_json::Map<String, Value>;

/// The keys of a package, apart from its sources and its languages.
pub static PACKAGE_KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| Key::all_of::<Package>(""));

/// The keys of one source.
pub static SOURCE_KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| Key::all_of::<SourceOptions>(""));

/// Each language, and then the Pulumi schema.
pub static BACKENDS: LazyLock<Vec<Backend>> = LazyLock::new(|| {
    let mut backends: Vec<Backend> = Language::all().into_iter().map(Backend::of_language).collect();
    backends.push(Backend { key: "schema", title: "a Pulumi schema", synonyms: &[], keys: Vec::new(), language: None });
    backends
});

/// The back ends that write an SDK.
pub fn languages() -> impl Iterator<Item = &'static Backend> {
    BACKENDS.iter().filter(|backend| backend.language.is_some())
}

/// Something that crdsmith can generate from a package.
#[derive(Debug)]
pub struct Backend {
    /// The name in flags and keys, such as `nodejs`. `--<key>-path` asks for the back end.
    pub key: &'static str,
    /// The name in help, such as `TypeScript`.
    pub title: &'static str,
    /// What users may write instead of `key`.
    pub synonyms: &'static [&'static str],
    /// The keys of a language's table, starting with `path`.
    pub keys: Vec<Key>,
    language: Option<Language>,
}

/// The keys that every language's table has.
#[derive(Deserialize, JsonSchema)]
#[expect(dead_code, reason = "callers read the path, since flags and the config have different default folders")]
struct CommonKeys {
    /// The output folder.
    #[schemars(extend("x-value" = "DIR"))]
    path: Option<PathBuf>,
}

impl Backend {
    fn of_language(language: Language) -> Self {
        let facts = language.facts();
        let mut keys = Key::all_of::<CommonKeys>(&format!("{}-", facts.key));
        keys.extend(language.keys());
        Self { key: facts.key, title: facts.title, synonyms: facts.synonyms, keys, language: Some(language) }
    }

    /// The language with its default options, or `None` for the Pulumi schema.
    pub fn default_language(&self) -> Option<Language> {
        self.language.clone()
    }

    /// The language's emitter with default options, or `None` for the Pulumi schema.
    pub fn default_emitter(&self) -> Option<Box<dyn Emitter>> {
        self.language.as_ref()?.emitter(&Release::default(), None).ok()
    }

    /// Whether this back end writes `output`.
    pub fn writes(&self, output: &Output) -> bool {
        output.language.facts().key == self.key
    }

    /// Makes `package` write this back end at `path`, with the options in `table`.
    pub fn add_to(&self, package: &mut Package, path: PathBuf, table: Table) -> serde_json::Result<()> {
        match &self.language {
            Some(defaults) => {
                let language = defaults.with_table(table.into())?.with_defaults_for(&path);
                package.outputs.push(Output::new(path, language));
            }
            None => package.schema_path = Some(path),
        }
        Ok(())
    }
}

/// A package with the options in `table`, and no sources or SDKs yet.
pub fn read_package(table: Table) -> serde_json::Result<Package> {
    serde_json::from_value(table.into()).map(Package::with_model_fields_filled)
}

/// The options in `table` that apply to `source`.
pub fn read_source_options(source: &str, mut table: Table) -> serde_json::Result<SourceOptions> {
    table.retain(|name, _| SOURCE_KEYS.iter().any(|key| key.name == *name && key.applies_to(source)));
    serde_json::from_value(table.into())
}

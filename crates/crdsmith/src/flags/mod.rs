//! The flags that describe a package. They are made from the engine's registry: each key of the config is a flag.

mod comparison;
mod crd2pulumi;
mod key;
mod language;
pub mod manifests;
mod shaping;

use std::ffi::OsString;

use clap::{ArgMatches, Args, Command, FromArgMatches, ValueHint};
use crdsmith_diagnostic::codes;
use crdsmith_engine::registry::{self, Key, PACKAGE_KEYS, SOURCE_KEYS, Table};
use crdsmith_engine::{Diagnostic, Package};

pub use self::comparison::{ComparisonFlags, FailOn};
pub use self::key::{FlagValue, GivenFlags};
use self::language::LanguageFlags;
pub use self::shaping::ShapingFlags;
use crate::{Failure, Outcome};

/// The sources of a package, its options and its languages.
pub struct PackageFlags {
    pub inputs: Inputs,
    /// The package's own keys, apart from those in [`ReadingFlags::selection`].
    pub options: GivenFlags,
    /// Every language, whether or not it is asked for.
    pub languages: Vec<LanguageFlags>,
}

impl PackageFlags {
    pub fn package(&self) -> Outcome<Package> {
        let mut package = self.inputs.reading.package_with(&self.inputs.sources, self.options.to_table())?;
        package.schema_path = self.options.paths("schema-path").pop();
        for language in &self.languages {
            if let Some(folder) = language.folder() {
                language.backend.add_to(&mut package, folder, language.options.to_table()).map_err(refused)?;
            }
        }
        Ok(package)
    }

    /// Whether the flags ask for an SDK or a Pulumi schema.
    pub fn names_an_output(&self) -> bool {
        let names_a_language = self.languages.iter().any(|language| language.folder().is_some());
        names_a_language || !self.options.paths("schema-path").is_empty()
    }

    pub fn is_forced(&self) -> bool {
        matches!(self.options.get("force"), Some(FlagValue::Switch(true)))
    }

    fn declare(command: Command) -> Command {
        let command = Inputs::augment_args(command).args(shaping_keys().map(key::argument));
        command.args(registry::languages().flat_map(LanguageFlags::arguments))
    }

    fn read(matches: &ArgMatches) -> Self {
        let sources = matches.get_many("sources").into_iter().flatten().cloned().collect();
        Self {
            inputs: Inputs { sources, reading: ReadingFlags::read(matches) },
            options: GivenFlags::read(shaping_keys(), matches),
            languages: registry::languages().map(|backend| LanguageFlags::read(backend, matches)).collect(),
        }
    }
}

#[derive(Args)]
pub struct Inputs {
    /// A file, folder, glob, URL, git+URL#REF:PATH, github:OWNER/REPO@REF:PATH, helm:CHART@VERSION, kustomize:DIR,
    /// cluster:CONTEXT, or - for standard input
    #[arg(value_name = "SOURCE", required = true, value_hint = ValueHint::AnyPath)]
    pub sources: Vec<OsString>,
    #[command(flatten)]
    pub reading: ReadingFlags,
}

impl Inputs {
    pub fn package(&self) -> Outcome<Package> {
        self.reading.package(&self.sources)
    }
}

/// Which definitions to take from the sources, and how to fetch the sources.
pub struct ReadingFlags {
    /// Keys such as `include`.
    pub selection: GivenFlags,
    /// Keys such as `helm-set`. Each holds for every source that it applies to.
    pub source_options: GivenFlags,
}

impl ReadingFlags {
    /// A package with no outputs.
    pub fn package(&self, sources: &[OsString]) -> Outcome<Package> {
        self.package_with(sources, Table::new())
    }

    fn package_with(&self, sources: &[OsString], mut table: Table) -> Outcome<Package> {
        table.extend(self.selection.to_table());
        let mut package = registry::read_package(table).map_err(refused)?;
        package.sources = sources.to_owned();
        for source in sources {
            let options = registry::read_source_options(&source.to_string_lossy(), self.source_options.to_table());
            let mut options = options.map_err(refused)?;
            if !options.helm_values.is_empty() {
                options.helm_values = self.source_options.paths("helm-values");
            }
            package.source_options.insert(source.clone(), options);
        }
        Ok(package)
    }

    fn declare(command: Command) -> Command {
        command.args(selecting_keys().chain(SOURCE_KEYS.iter()).map(key::argument))
    }

    fn read(matches: &ArgMatches) -> Self {
        Self {
            selection: GivenFlags::read(selecting_keys(), matches),
            source_options: GivenFlags::read(SOURCE_KEYS.iter(), matches),
        }
    }
}

fn selecting_keys() -> impl Iterator<Item = &'static Key> {
    PACKAGE_KEYS.iter().filter(|key| key.selects)
}

fn shaping_keys() -> impl Iterator<Item = &'static Key> {
    PACKAGE_KEYS.iter().filter(|key| !key.selects)
}

/// Clap has checked each value's type, so serde refuses only a value that a field's own type rules out.
fn refused(error: serde_json::Error) -> Failure {
    Failure::Usage(Box::new(Diagnostic::error(codes::INVALID_OPTION, error.to_string(), "see `crdsmith --help`")))
}

/// Lets clap's derived structs flatten a type that has the functions `declare` and `read`.
macro_rules! impl_clap_args {
    ($flags:ty) => {
        impl Args for $flags {
            fn augment_args(command: Command) -> Command {
                Self::declare(command)
            }

            fn augment_args_for_update(command: Command) -> Command {
                Self::declare(command)
            }
        }

        impl FromArgMatches for $flags {
            fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
                Ok(Self::read(matches))
            }

            fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
                *self = Self::read(matches);
                Ok(())
            }
        }
    };
}

impl_clap_args!(PackageFlags);
impl_clap_args!(ReadingFlags);
impl_clap_args!(ShapingFlags);

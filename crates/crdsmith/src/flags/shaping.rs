//! The flags that an SDK was generated with, for a command that has `--crds` and must know the SDK's names.

use std::ffi::OsString;

use clap::{Arg, ArgMatches, Command};
use crdsmith_engine::Package;
use crdsmith_engine::registry::{self, Backend, Key};

use super::language::LanguageFlags;
use super::{GivenFlags, ReadingFlags, key, refused, shaping_keys};
use crate::Outcome;

const HEADING: &str = "With --crds, the flags that the SDK was generated with";

/// The options of a package and of its languages.
pub struct ShapingFlags {
    options: GivenFlags,
    languages: Vec<LanguageFlags>,
}

impl ShapingFlags {
    /// A package whose only output is an SDK in `language`.
    pub fn package(&self, reading: &ReadingFlags, sources: &[OsString], language: &Backend) -> Outcome<Package> {
        let mut package = reading.package_with(sources, self.options.to_table())?;
        for flags in self.languages.iter().filter(|flags| flags.backend.key == language.key) {
            let folder = flags.folder().unwrap_or_else(|| flags.default_folder());
            language.add_to(&mut package, folder, flags.options.to_table()).map_err(refused)?;
        }
        Ok(package)
    }

    /// Each flag requires `--crds`, because a config has its own options. Only `--help` lists them, and `-h` does not.
    pub(super) fn declare(command: Command) -> Command {
        let arguments = keys().map(key::argument).chain(registry::languages().flat_map(LanguageFlags::arguments));
        command
            .args(arguments.map(|argument: Arg| argument.requires("crds").hide_short_help(true).help_heading(HEADING)))
    }

    pub(super) fn read(matches: &ArgMatches) -> Self {
        Self {
            options: GivenFlags::read(keys(), matches),
            languages: registry::languages().map(|backend| LanguageFlags::read(backend, matches)).collect(),
        }
    }
}

/// The command has a `--force` of its own.
fn keys() -> impl Iterator<Item = &'static Key> {
    shaping_keys().filter(|key| key.name != "force")
}

//! A package of the config as the input of `list` or `diff`.

use std::path::PathBuf;

use crdsmith_diagnostic::Diagnostic;
use crdsmith_sources::lock::{self, Pins};

use super::upstream::Target;
use crate::config::Config;
use crate::engine::Engine;
use crate::options::Package;

impl Engine {
    /// The package `name` at its pins, or as `update --to VERSION` would leave it. `None` if there is no such package.
    #[doc(hidden)]
    pub fn package_of_config(
        &mut self,
        config: &Config,
        name: &str,
        version: Option<&str>,
    ) -> Result<Option<Package>, Box<Diagnostic>> {
        let Some(current) = config.chosen_by_name(|_| true).remove(name) else { return Ok(None) };
        let mut pins = lock::read(&config.lock_path())?;
        let mut package = current.clone();
        if let Some(version) = version {
            let target = Target { version: version.to_owned(), source: None };
            for (upstream, version) in target.moves(name, &current, &pins, &self.settings)? {
                upstream.move_package(&mut package, &version)?;
            }
        }
        if package != current && self.fetch(&[current.clone(), package.clone()], &mut pins)?.concat().is_empty() {
            // The command that reads the package reports whatever is wrong with it.
            if let (Ok(old), Ok(new)) = (self.content(&current, &pins), self.content(&package, &pins)) {
                let rules = new.rules_since(&old);
                package.modules.extend(rules);
            }
        }
        package.pins = pins;
        Ok(Some(package))
    }
}

impl Package {
    /// This package's options and outputs, with the sources of `other`, whose paths start from the current folder.
    #[doc(hidden)]
    pub fn with_sources_of(&self, other: &Self) -> Self {
        let mut package = self.clone();
        package.sources.clone_from(&other.sources);
        package.source_options.clone_from(&other.source_options);
        package.base = PathBuf::new();
        package.pins = Pins::new();
        package
    }
}

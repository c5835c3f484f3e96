//! The module rules that `init` and `add` write for Crossplane's twin groups.

use std::path::Path;

use crdsmith_engine::{Config, Engine};

use crate::Outcome;
use crate::arguments::Common;
use crate::render::Renderer;

/// Adds a rule to each of the new `packages` that has twin groups, and says so. An empty list means every package.
pub fn write_rules(config: &Path, packages: &[String], common: &Common) -> Outcome<()> {
    let config = Config::load(config)?.only(packages)?;
    for (package, rules) in Engine::new(common.settings()).name_twin_groups(&config)? {
        for (group, name) in rules {
            Renderer::new(common).note(format_args!(
                "{package} has twin groups, so it has the module rule {group:?} = {name:?}. The others keep short names."
            ));
        }
    }
    Ok(())
}

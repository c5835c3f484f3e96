//! Switches on the keys of `crdsmith.toml` without which a project cannot depend on an SDK.

use std::collections::BTreeSet;

use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_engine::Config;
use toml_edit::{DocumentMut, InlineTable, Item, value};

use crate::manifest::Manifest;
use crate::{Edit, Result};

/// A switch in a language's table, such as `go.module`, that one package needs.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Setting {
    /// The package's name in the config.
    pub package: String,
    pub(crate) language: &'static str,
    pub(crate) key: &'static str,
    /// Completes "... because".
    pub(crate) reason: &'static str,
}

/// Writes the settings into the config. A switch that the user has set to `false` is an error, and nothing is written.
pub fn switch_on(config: &Config, settings: &BTreeSet<Setting>) -> Result<Vec<Edit>> {
    let mut manifest = Manifest::read(config.path())?;
    let mut document: DocumentMut = manifest.text.parse().map_err(|error| manifest.invalid(error))?;
    for Setting { package, language, key, reason } in settings {
        let written_in = |table: Option<&Item>| table?.get(language)?.get(key)?.as_bool();
        let own_table = document.get("package").and_then(|packages| packages.get(package));
        if written_in(own_table).or(written_in(document.get("defaults"))) == Some(false) {
            let message = format!("the package `{package}` needs `{language}.{key} = true`, because {reason}");
            let help = format!("change `{key} = false` to `true`, and run `crdsmith regen`");
            return Err(Diagnostic::error(codes::CANNOT_LINK, message, help).about(config.path()).into());
        }
        let options = &mut document["package"][package][language];
        if !options.is_table_like() {
            let mut table = InlineTable::new();
            if let Some(switch) = options.as_value() {
                *table.decor_mut() = switch.decor().clone();
            }
            *options = value(table);
        }
        options[key] = value(true);
        if let Some(table) = options.as_inline_table_mut() {
            table.fmt();
        }
        manifest.record(format!("set `{language}.{key} = true` in the package `{package}`, because {reason}"));
    }
    manifest.text = document.to_string();
    Config::parse(&manifest.text, config.path())?;
    manifest.save()
}

//! `add`, which appends to the config's text, so that its comments and layout stay.

use std::path::Path;
use std::process::ExitCode;

use crdsmith_diagnostic::{Printable, codes};
use crdsmith_engine::{Config, Diagnostic, registry};
use toml_edit::{DocumentMut, Item, Table, TableLike, value};

use super::init::next_steps;
use super::{keys, text};
use crate::arguments::{Common, Format};
use crate::flags::PackageFlags;
use crate::render::{Renderer, count};
use crate::upgrade::twins;
use crate::{Outcome, run};

/// Reads the package's sources first, and leaves the config as it is if they have an error.
pub fn add(config: &Config, name: &str, flags: &PackageFlags, common: &Common) -> Outcome {
    let path = config.path();
    let (_, extended) = with_package(path, name, flags)?;
    let listing = run::with_engine(common, common.settings(), |engine| engine.list(extended.package(name)?))?;
    let succeeded = listing.report.succeeded();
    if succeeded {
        // Fetching may take minutes, in which the user may have edited the config.
        text::replace(path, &with_package(path, name, flags)?.0)?;
    }

    let renderer = Renderer::new(common);
    if common.message_format == Format::Json {
        renderer.listing(&listing);
    } else {
        renderer.diagnostics(&listing.report);
    }
    let shown_path = path.to_string_lossy();
    if !succeeded {
        renderer.note(format_args!("Nothing was added to {}.", Printable(&shown_path)));
        return Ok(ExitCode::FAILURE);
    }
    let mut kinds: Vec<_> = listing.definitions.iter().map(|it| (&it.group, &it.kind)).collect();
    kinds.sort();
    kinds.dedup();
    renderer.note(format_args!("Added {name} to {}, with {}.", Printable(&shown_path), count(kinds.len(), "Kind")));
    twins::write_rules(path, &[name.to_owned()], common)?;
    renderer.note(next_steps(&format!("crdsmith regen {name}")));
    Ok(ExitCode::SUCCESS)
}

/// The text of the config with the new package, and the config that the text gives.
fn with_package(path: &Path, name: &str, flags: &PackageFlags) -> Outcome<(String, Config)> {
    let mut text = text::read(path)?;
    let document: DocumentMut = text.parse().unwrap_or_default();
    let no_keys = Table::new();
    let table = |key: &str| document.get(key).and_then(Item::as_table_like).unwrap_or(&no_keys);
    let (defaults, packages) = (table("defaults"), table("package"));
    if packages.contains_key(name) {
        let message = format!("there is a package {name:?} already");
        let error = Diagnostic::error(codes::PACKAGE_EXISTS, message, "choose another name, or edit that package");
        return Err(error.about(path).into());
    }
    let mut keys = keys::of_flags(flags, path.parent().unwrap_or(Path::new("")));
    // If neither the flags nor `[defaults]` name a language, the new package takes the languages of the last package.
    if !registry::languages().any(|language| keys.contains_key(language.key))
        && languages_of(defaults).is_empty()
        && let Some(last) = packages.iter().last().and_then(|(_, last)| last.as_table_like())
    {
        keys.extend(languages_of(last).into_iter().map(|key| (key, value(true))));
    }
    keys::add_recommended(&mut keys, defaults);
    let addition = format!("{}{}", if text.ends_with('\n') { "" } else { "\n" }, text::package_section(name, &keys));
    text += &if text.contains("\r\n") { addition.replace('\n', "\r\n") } else { addition };
    let config = Config::parse(&text, path)?;
    Ok((text, config))
}

/// The languages that a table of the config switches on.
fn languages_of(table: &dyn TableLike) -> Vec<&'static str> {
    let is_on = |key: &&str| table.get(key).is_some_and(|item| item.as_bool() != Some(false));
    registry::languages().map(|language| language.key).filter(is_on).collect()
}

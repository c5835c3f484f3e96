//! Lets `list` and `diff` take a package of the config, as `NAME` or `NAME@VERSION`, where they take a source.

use std::ffi::OsStr;
use std::path::Path;

use crdsmith_diagnostic::codes;
use crdsmith_engine::{Diagnostic, Engine, Listing, Package, Report};

use crate::Outcome;
use crate::arguments::ConfigFlag;

/// Makes an operand a package even if a file or folder has the same name.
const PREFIX: &str = "package:";

/// Lists the packages and the other sources that the sources of `given` name.
pub fn list(engine: &mut Engine, config: &ConfigFlag, mut given: Package) -> Outcome<Listing> {
    let mut packages = Vec::new();
    for operand in std::mem::take(&mut given.sources) {
        match named_package(engine, config, &operand, &given) {
            Ok(Some(package)) => packages.push(package),
            Ok(None) => given.sources.push(operand),
            Err(diagnostic) => {
                let mut failed = Listing::default();
                failed.report = Report::from(*diagnostic);
                return Ok(failed);
            }
        }
    }
    packages.extend(Some(given).filter(|given| !given.sources.is_empty()));
    let mut all = engine.list(&packages[0])?;
    for package in &packages[1..] {
        let listing = engine.list(package)?;
        all.definitions.extend(listing.definitions);
        all.report.diagnostics.extend(listing.report.diagnostics);
        all.report.files_parsed += listing.report.files_parsed;
    }
    Ok(all)
}

/// The two sides of a diff, which are given with one source each. A source that faces a package gets its options.
pub fn sides(
    engine: &mut Engine,
    config: &ConfigFlag,
    old: Package,
    new: Package,
) -> Result<(Package, Package), Box<Diagnostic>> {
    let mut named = |side: &Package| match side.sources.first() {
        Some(operand) => named_package(engine, config, operand, side),
        None => Ok(None),
    };
    Ok(match (named(&old)?, named(&new)?) {
        (Some(old), Some(new)) => (old, new),
        (Some(old), None) => (old.clone(), old.with_sources_of(&new)),
        (None, Some(new)) => (new.with_sources_of(&old), new),
        (None, None) => (old, new),
    })
}

/// The package that `operand` names, narrowed by the globs of `flags`. A path that exists is that path.
fn named_package(
    engine: &mut Engine,
    config: &ConfigFlag,
    operand: &OsStr,
    flags: &Package,
) -> Result<Option<Package>, Box<Diagnostic>> {
    let Some(text) = operand.to_str().filter(|text| !Path::new(text).exists()) else { return Ok(None) };
    let is_explicit = text.starts_with(PREFIX);
    let text = text.strip_prefix(PREFIX).unwrap_or(text);
    let (name, version) = text.split_once('@').map_or((text, None), |(name, version)| (name, Some(version)));
    let is_name = name != "-" && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
    if !is_name && !is_explicit {
        return Ok(None);
    }
    let config = match config.load() {
        Ok(config) => config,
        // The operand is more likely a mistyped path, and the error about that path will say more.
        Err(error) if !is_explicit && (error.code == codes::NO_CONFIG || name.contains('.')) => return Ok(None),
        Err(error) => return Err(error),
    };
    if is_explicit {
        config.clone().only(&[name.to_owned()]).map_err(|error| error.diagnostic().clone())?;
    }
    let Some(mut package) = engine.package_of_config(&config, name, version)? else { return Ok(None) };
    if !flags.include.is_empty() {
        package.include.clone_from(&flags.include);
    }
    package.exclude.extend(flags.exclude.clone());
    Ok(Some(package))
}

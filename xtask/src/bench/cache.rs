//! Measures what the cache saves where paths, languages or options differ from those of the run that filled it.

use std::path::Path;

use anyhow::Result;
use crdsmith_benches::{Catalog, floor, read_tree};

use super::Target::AtMost;
use super::{ALL_LANGUAGES, Session, ratio};
use crate::cost::Cost;

pub fn all(session: &mut Session, catalog: &Catalog) -> Result<()> {
    fresh_checkout(session, catalog)?;
    for (what, languages, flags) in [
        ("adding Python to TypeScript", &ALL_LANGUAGES[..2], &[][..]),
        ("turning on `--strict`", &ALL_LANGUAGES[..1], &["--strict"]),
    ] {
        let after_cold_run = |cache_flags: &[&str]| {
            session.cold(catalog, &ALL_LANGUAGES[..1], &[])?;
            session.run(&catalog.sources(), &catalog.output(), languages, &[flags, cache_flags].concat())
        };
        let [warm, none] =
            Cost::medians(session.rounds, || Ok([after_cold_run(&[])?, after_cold_run(&["--no-cache"])?]))?;
        ratio(&format!("{what}: warm cache ÷ none"), warm, none, AtMost(0.6));
    }
    Ok(())
}

/// As in CI, a `--check` in one checkout fills the cache, and a copy of the cache serves a checkout at another path.
fn fresh_checkout(session: &Session, catalog: &Catalog) -> Result<()> {
    let languages = &ALL_LANGUAGES[..1];
    session.cold(catalog, languages, &["--no-cache"])?;
    session.run(&catalog.sources(), &catalog.output(), languages, &["--check"])?;
    let (sdk, cache) = (read_tree(&catalog.output())?, read_tree(&catalog.output().with_file_name("cache"))?);
    let check = |checkout: &Path, flags: &[&str]| {
        session.run(&checkout.join("crds"), &checkout.join("sdk"), languages, &[&["--check"], flags].concat())
    };
    let [restored, none] = Cost::medians(session.rounds, || {
        let checkout = tempfile::tempdir()?;
        for (folder, files) in [("crds", &catalog.files), ("sdk", &sdk), ("cache", &cache)] {
            floor::write(files, &checkout.path().join(folder))?;
        }
        Ok([check(checkout.path(), &[])?, check(checkout.path(), &["--no-cache"])?])
    })?;
    ratio("`--check` in a fresh checkout: restored cache ÷ none", restored, none, AtMost(0.25));
    Ok(())
}

//! Works out which sources a package's SDKs were generated from, after someone has edited the sources in the config.
//!
//! The lock does not say which package a pin belongs to. But the pin of an edited source stays in the lock until the
//! next run, and its name differs from the new source's only in the version.

use std::collections::BTreeSet;
use std::ffi::OsString;

use crdsmith_sources::Request;
use crdsmith_sources::lock::Pins;

use crate::config::Config;
use crate::engine::Engine;
use crate::options::Package;
use crate::output::mode::Mode;
use crate::regen::pin_names;

/// The lock as it was before the update.
pub(super) struct OldLock<'a> {
    pins: &'a Pins,
    /// The names of the pins that no source of the config has.
    unused: BTreeSet<&'a str>,
    /// Those unused pins that are not an earlier version of any source either.
    unrelated: BTreeSet<&'a str>,
}

impl<'a> OldLock<'a> {
    pub fn new(config: &Config, pins: &'a Pins) -> Self {
        let used = pin_names(config.packages());
        let unused: BTreeSet<&str> = pins.keys().filter(|name| !used.contains(*name)).map(String::as_str).collect();
        let requests: Vec<_> = config.packages().flat_map(Package::requests).collect();
        let is_unrelated = |name: &&str| requests.iter().all(|request| request.at_version_of_pin(name).is_none());
        Self { pins, unrelated: unused.iter().copied().filter(is_unrelated).collect(), unused }
    }

    /// What `package` may have been, as far as its sources with the pin `pin_name` go. The likeliest comes first.
    fn candidates(&self, package: &Package, pin_name: &str) -> Vec<Package> {
        let at_version = |name: &str| edited(package, pin_name, |request| request.at_version_of_pin(name));
        let mut candidates: Vec<_> = self.unused.iter().filter_map(|name| at_version(name)).collect();
        if self.pins.contains_key(pin_name) {
            // The source may have been edited to a version that another package had pinned already.
            candidates.insert(0, package.clone());
        } else if has_output(package) {
            // Another package may still use the earlier pin.
            let used = self.pins.keys().filter(|name| !self.unused.contains(name.as_str()));
            candidates.extend(used.filter_map(|name| at_version(name)));
            let in_place = |name: &&str| edited(package, pin_name, |request| request.in_place_of_pin(name));
            candidates.extend(self.unrelated.iter().filter_map(in_place));
            candidates.extend(without(package, pin_name));
        }
        candidates
    }
}

impl Engine {
    /// The package as it was when it was last generated. Returns `None` if the package is new, or if that is not known.
    ///
    /// `pins` has the pins of the old lock, and a new pin for each source that has no pin there.
    pub(super) fn earlier_package(&mut self, package: &Package, lock: &OldLock<'_>, pins: &Pins) -> Option<Package> {
        let mut earlier = package.clone();
        for pin_name in pin_names([package]) {
            let mut candidates = lock.candidates(&earlier, &pin_name);
            if candidates.len() > 1 && has_output(package) {
                candidates.sort_by_cached_key(|candidate| self.files_that_differ(candidate, pins));
            }
            earlier = candidates.into_iter().next()?;
        }
        Some(earlier)
    }

    /// How far the generated files are from what `package` gives.
    fn files_that_differ(&mut self, package: &Package, pins: &Pins) -> usize {
        let report = self.run(std::slice::from_ref(package), Mode::Check, &mut pins.clone());
        report.ok().filter(|report| !report.has_errors()).map_or(usize::MAX, |report| report.drift.len())
    }
}

/// Whether the package has been generated before.
pub(super) fn has_output(package: &Package) -> bool {
    package.outputs.iter().map(|output| &output.path).chain(&package.schema_path).any(|path| path.exists())
}

/// The package with another text for each source that has the pin `pin_name`, if `text_for` has a text for each.
fn edited(package: &Package, pin_name: &str, text_for: impl Fn(&Request<'_>) -> Option<String>) -> Option<Package> {
    let mut edited = package.clone();
    for request in package.requests().iter().filter(|request| has_pin(request, pin_name)) {
        let text = text_for(request)?;
        let is_on_other_server = host(&text) != host(&request.text.to_string_lossy());
        let text = OsString::from(text);
        edited.replace_source(request.text, text.clone());
        if let Some(options) = edited.source_options.get_mut(&text).filter(|_| is_on_other_server) {
            options.token_env = None;
        }
    }
    Some(edited)
}

/// The scheme, host and port of a URL.
fn host(url: &str) -> Vec<&str> {
    url.split('/').take(3).collect()
}

/// The package before the sources with the pin `pin_name` were added, if it has other sources.
fn without(package: &Package, pin_name: &str) -> Option<Package> {
    let others = package.requests().into_iter().filter(|request| !has_pin(request, pin_name));
    let mut smaller = package.clone();
    smaller.sources = others.map(|request| request.text.to_owned()).collect();
    (!smaller.sources.is_empty()).then_some(smaller)
}

fn has_pin(request: &Request<'_>, pin_name: &str) -> bool {
    request.pin_name().as_deref() == Some(pin_name)
}

//! `outdated`: the newer versions of each package's sources, and what moving to each version would break.

use std::num::NonZeroUsize;

use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_diff::Change;
use crdsmith_sources::lock::{self, Pins};
use rayon::prelude::*;

use super::compare::Content;
use super::upstream::Upstream;
use crate::config::Config;
use crate::engine::Engine;
use crate::options::Package;
use crate::report::Report;

/// How many versions are fetched at once. Their files are all in memory meanwhile.
const VERSIONS_PER_FETCH: usize = 8;

/// What [`Engine::outdated`] found.
#[derive(Debug, Default)]
pub struct Outdated {
    /// Each repository, chart or URL that can have versions, by package.
    pub sources: Vec<SourceVersions>,
    /// An error for each source whose versions cannot be listed, and a warning for each version that cannot be read.
    pub report: Report,
}

/// The versions of one repository or chart, for one package.
#[derive(Debug)]
pub struct SourceVersions {
    /// The package's name.
    pub package: String,
    /// The repository or chart, without its version and its credentials.
    pub source: String,
    /// The version that the package uses. It is empty for the default branch.
    pub current: String,
    /// The newer versions, oldest first. `None` for a branch, a commit, or a URL on a server that lists no versions.
    pub newer: Option<Vec<NewerVersion>>,
}

/// A version that a package could move to.
#[derive(Debug)]
pub struct NewerVersion {
    /// The tag or the chart's version.
    pub version: String,
    /// What `update --to` would report. `None` if either version cannot be read.
    pub changes: Option<Vec<Change>>,
}

impl Engine {
    /// Lists the newer versions of the sources of the config's packages, or only the newest `limit` of each source.
    /// Nothing is written but the cache.
    #[doc(hidden)]
    pub fn outdated(&mut self, config: &Config, limit: Option<NonZeroUsize>) -> Outdated {
        let mut outdated = Outdated::default();
        let outcome = self.with_temporary_cache(|engine| engine.find_outdated(config, limit, &mut outdated));
        let diagnostics = outdated.report.diagnostics.into_iter().chain(outcome.err().map(|error| *error));
        let report = Report { diagnostics: diagnostics.map(Diagnostic::for_config).collect(), ..Report::default() };
        Outdated { sources: outdated.sources, report: report.sorted() }
    }

    fn find_outdated(
        &mut self,
        config: &Config,
        limit: Option<NonZeroUsize>,
        outdated: &mut Outdated,
    ) -> Result<(), Box<Diagnostic>> {
        if self.settings.offline {
            let message = "versions cannot be listed without the network";
            return Err(Diagnostic::error(codes::NEEDS_NETWORK, message, "leave out `--offline`").into());
        }
        let mut pins = lock::read(&config.lock_path())?;
        let packages = config.chosen_by_name(|_| false);
        // Which version a chart's range stands for is known only once the chart has a pin.
        let has_unknown_version = |package: &&Package| Upstream::all_of(package, &pins).iter().any(Upstream::is_range);
        let with_ranges: Vec<_> = packages.values().filter(has_unknown_version).cloned().collect();
        outdated.report.diagnostics.extend(self.fetch(&with_ranges, &mut pins)?.concat());

        let mut upstreams = Vec::new();
        for (name, package) in &packages {
            upstreams.extend(Upstream::all_of(package, &pins).into_iter().map(|upstream| (name, package, upstream)));
        }
        let timeout = self.settings.timeout;
        let listed: Vec<_> =
            upstreams.par_iter().map(|(_, _, it)| it.versioned.newer_versions(&it.current, timeout)).collect();

        for ((name, package, upstream), versions) in upstreams.into_iter().zip(listed) {
            let diagnostics = &mut outdated.report.diagnostics;
            let newer = match versions {
                Ok(Some(versions)) => {
                    let skipped = limit.map_or(0, |limit| versions.len().saturating_sub(limit.get()));
                    Some(self.compare_versions((package, &pins), &upstream, &versions[skipped..], diagnostics)?)
                }
                Ok(None) => None,
                Err(error) => {
                    diagnostics.push(*error);
                    continue;
                }
            };
            let (source, current) = (upstream.versioned.name, upstream.current);
            outdated.sources.push(SourceVersions { package: name.clone(), source, current, newer });
        }
        Ok(())
    }

    /// Compares a package with itself at each of `versions`, and adds a warning for each side that cannot be read.
    fn compare_versions(
        &mut self,
        (package, pins): (&Package, &Pins),
        upstream: &Upstream,
        versions: &[String],
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Vec<NewerVersion>, Box<Diagnostic>> {
        let mut newer: Vec<_> = versions.iter().map(|it| NewerVersion { version: it.clone(), changes: None }).collect();
        if newer.is_empty() {
            return Ok(newer);
        }
        let mut warn = |diagnostics: Vec<Diagnostic>| {
            warnings.extend(diagnostics.into_iter().find(Diagnostic::is_error).map(Diagnostic::into_warning));
        };
        let mut pins = pins.clone();
        let failures = self.fetch(std::slice::from_ref(package), &mut pins)?.concat();
        let Ok(current) = self.fetched_content(package, &pins, failures).map_err(&mut warn) else { return Ok(newer) };

        for batch in newer.chunks_mut(VERSIONS_PER_FETCH) {
            let mut moved = vec![package.clone(); batch.len()];
            for (package, newer) in moved.iter_mut().zip(&*batch) {
                upstream.move_package(package, &newer.version)?;
            }
            let mut pins = pins.clone();
            let failures = self.fetch(&moved, &mut pins)?;
            for ((newer, package), failures) in batch.iter_mut().zip(&moved).zip(failures) {
                let content = self.fetched_content(package, &pins, failures);
                let compared = content.and_then(|content| self.compare_contents(&current, &content));
                newer.changes = compared.map(|(_, changes)| changes).map_err(&mut warn).ok();
            }
        }
        Ok(newer)
    }

    /// A source that could not be fetched is not tried again.
    fn fetched_content<'a>(
        &mut self,
        package: &'a Package,
        pins: &'a Pins,
        failures: Vec<Diagnostic>,
    ) -> Result<Content<'a>, Vec<Diagnostic>> {
        if failures.is_empty() { self.content(package, pins) } else { Err(failures) }
    }
}

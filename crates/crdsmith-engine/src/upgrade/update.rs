//! `update`: moves pins or versions, keeps module names, regenerates, and says what changed in each package.

use std::collections::BTreeMap;
use std::time::Instant;

use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_sources::lock::{self, Pins};

use super::earlier::{OldLock, has_output};
use super::upstream::{Target, Upstream};
use crate::config::Config;
use crate::config::edit::Edit;
use crate::engine::Engine;
use crate::options::Package;
use crate::output::mode::Mode;
use crate::regen::pin_names;
use crate::report::{PackageUpdate, Pinned, Report, VersionChange};

/// How to update.
#[derive(Clone, Debug, Default)]
pub struct UpdateOptions {
    /// The version to write into the sources of the packages to run. The pins of other sources then stay.
    pub target: Option<Target>,
    /// Report, but write nothing.
    pub dry_run: bool,
}

/// An update whose sources have been fetched, and which has written nothing yet.
struct Plan {
    /// The packages to regenerate, with their new sources.
    packages: BTreeMap<String, Package>,
    /// The pins of those packages' sources that are new or have been fetched anew.
    new_pins: Pins,
    /// The lock before the update.
    locked: Pins,
    edits: Vec<Edit>,
}

impl Engine {
    /// Pins the remote sources of the config's packages anew, and regenerates every package that has one of them.
    ///
    /// [`Report::updates`] says what that did to each package, also if a source's version was edited in the config.
    /// [`Report::changes`] has the changes of all packages. If new content would rename a module, a rule that keeps the
    /// name is added to the config's file.
    pub fn update(&mut self, config: &Config) -> Report {
        self.update_with(config, &UpdateOptions::default())
    }

    /// As [`Engine::update`], with the options of the command line.
    #[doc(hidden)]
    pub fn update_with(&mut self, config: &Config, options: &UpdateOptions) -> Report {
        if self.settings.offline {
            let message = "pins cannot be moved without the network";
            return Diagnostic::error(codes::NEEDS_NETWORK, message, "leave out `--offline`").into();
        }
        let started = Instant::now();
        let outcome = self.with_temporary_cache(|engine| engine.try_update(config, options));
        let mut report = outcome.unwrap_or_else(|diagnostics| Report { diagnostics, ..Report::default() });
        report.diagnostics = report.diagnostics.into_iter().map(Diagnostic::for_config).collect();
        report.changes = report.updates.iter().flat_map(|update| update.changes.clone()).collect();
        Report { elapsed: started.elapsed(), ..report.sorted() }
    }

    fn try_update(&mut self, config: &Config, options: &UpdateOptions) -> Result<Report, Vec<Diagnostic>> {
        let alone = |error: Box<Diagnostic>| vec![*error];
        let mut plan = self.plan(config, options.target.as_ref())?;
        let mut comparison = self.compare_packages(config, &plan)?;
        for update in &comparison.updates {
            plan.edits.extend(Edit::module_rules(&update.package, &update.module_rules));
        }
        let edited = config.edited(&plan.edits).map_err(alone)?;
        if options.dry_run {
            comparison.pinned = Pinned::between(&plan.locked, &plan.new_pins);
            return Ok(comparison);
        }

        // The config is saved first. A run that is killed then leaves what an edit by hand would, for `update` to finish.
        let saved = config.save(&plan.edits).map_err(alone)?;
        let packages = edited.chosen_by_name(|_| true).into_iter().filter(|(name, _)| plan.packages.contains_key(name));
        let packages: Vec<_> = packages.map(|(_, package)| package).collect();
        let mut report = self.run_locked(&edited, &packages, Mode::Write, &plan.new_pins);
        if report.succeeded() {
            report.updates = comparison.updates;
            report.diagnostics.extend(comparison.diagnostics);
        } else {
            report.diagnostics.extend(saved.undo().err().map(|error| *error));
        }
        Ok(report)
    }

    fn plan(&mut self, config: &Config, target: Option<&Target>) -> Result<Plan, Vec<Diagnostic>> {
        let alone = |error: Box<Diagnostic>| vec![*error];
        let locked = lock::read(&config.lock_path()).map_err(alone)?;
        let mut pins = locked.clone();
        let mut edits = Vec::new();
        let packages = if let Some(target) = target {
            for (name, package) in config.chosen_by_name(|_| false) {
                let moves = target.moves(&name, &package, &locked, &self.settings).map_err(alone)?;
                for (upstream, version) in moves {
                    let edit = |(source, _)| Edit::Version { package: name.clone(), source, version: version.clone() };
                    edits.extend(upstream.sources.into_iter().map(edit));
                }
            }
            config.edited(&edits).map_err(alone)?.chosen_by_name(|_| false)
        } else {
            let moving = pin_names(&config.chosen(|_| false));
            pins.retain(|name, _| !moving.contains(name));
            config.chosen_by_name(|package| !pin_names([package]).is_disjoint(&moving))
        };

        let staying = pins.clone();
        let failures = self.fetch(&Vec::from_iter(packages.values().cloned()), &mut pins).map_err(alone)?.concat();
        if !failures.is_empty() && !self.settings.keep_going {
            return Err(failures);
        }
        pins.retain(|name, _| !staying.contains_key(name));
        Ok(Plan { packages, new_pins: pins, locked, edits })
    }

    /// Fills in [`Report::updates`], with a warning for each package whose old content cannot be read.
    /// Fails if the new content of a package is broken.
    fn compare_packages(&mut self, config: &Config, plan: &Plan) -> Result<Report, Vec<Diagnostic>> {
        let old_pins: Pins = plan.new_pins.clone().into_iter().chain(plan.locked.clone()).collect();
        let new_pins: Pins = plan.locked.clone().into_iter().chain(plan.new_pins.clone()).collect();
        let (old_lock, before_edits) = (OldLock::new(config, &plan.locked), config.chosen_by_name(|_| true));
        let mut report = Report::default();
        for (name, package) in &plan.packages {
            let Some(before_edits) = before_edits.get(name) else { continue };
            let earlier = self.earlier_package(before_edits, &old_lock, &old_pins);
            let Some(earlier) = earlier.or_else(|| (before_edits != package).then(|| before_edits.clone())) else {
                if has_output(package) && !plan.locked.is_empty() {
                    report.diagnostics.push(cannot_compare(name, "the lock does not say what it was generated from"));
                }
                continue;
            };
            let has_same_pins = pin_names([package]).iter().all(|name| old_pins.get(name) == new_pins.get(name));
            if earlier.sources == package.sources && has_same_pins {
                continue;
            }
            let new = match self.content(package, &new_pins) {
                Ok(new) => new,
                Err(diagnostics) => {
                    report.diagnostics.extend(diagnostics);
                    continue;
                }
            };
            match self.content(&earlier, &old_pins).and_then(|old| self.compare_contents(&old, &new)) {
                Ok((module_rules, changes)) => {
                    let versions = version_changes((&earlier, &old_pins), (package, &new_pins));
                    report.updates.push(PackageUpdate { package: name.clone(), versions, module_rules, changes });
                }
                // A URL or a cluster serves only its present content, so only the cache can have the earlier content.
                Err(diagnostics) => {
                    let location = diagnostics.into_iter().find(Diagnostic::is_error).and_then(|error| error.location);
                    let warning = cannot_compare(name, "what it was pinned to can no longer be read");
                    report.diagnostics.push(warning.at(location));
                }
            }
        }
        if report.has_errors() { Err(report.diagnostics) } else { Ok(report) }
    }
}

fn cannot_compare(package: &str, cause: &str) -> Diagnostic {
    let message = format!("the changes cannot be listed for the package `{package}`, since {cause}");
    let help = "read the changes to the SDKs, or compare the two sources with `crdsmith diff OLD NEW`";
    Diagnostic::warning(codes::OLD_PIN_UNAVAILABLE, message, help)
}

fn version_changes(old: (&Package, &Pins), new: (&Package, &Pins)) -> Vec<VersionChange> {
    let [old, new] = [old, new].map(|(package, pins)| {
        let upstreams = Upstream::all_of(package, pins).into_iter();
        upstreams.map(|upstream| (upstream.versioned.name, upstream.current)).collect::<Vec<_>>()
    });
    let mut changes = Vec::new();
    for (source, to) in new.iter().filter(|upstream| !old.contains(upstream)) {
        if let Some((_, from)) = old.iter().find(|upstream| upstream.0 == *source && !new.contains(upstream)) {
            // A git source that names no version follows the default branch.
            let [from, to] = [from, to].map(|version| if version.is_empty() { "HEAD" } else { version }.to_owned());
            changes.push(VersionChange { source: source.clone(), from, to });
        }
    }
    changes
}

//! Runs the packages of a config, with the pins of its lock.

use std::collections::BTreeSet;

use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_sources::lock::{self, Pins};

use crate::config::Config;
use crate::engine::Engine;
use crate::options::{InvalidOptions, Package};
use crate::output::mode::Mode;
use crate::report::{Drift, DriftKind, Pinned, Report};

impl Engine {
    /// Brings the config's outputs up to date. A remote source is read at its pin in `crdsmith.lock`, or else gets a pin.
    pub fn regen(&mut self, config: &Config) -> Report {
        self.run_locked(config, &config.chosen(|_| false), Mode::Write, &BTreeSet::new())
    }

    /// Writes nothing, and reports in [`Report::drift`] what [`Engine::regen`] would change, the lock included.
    pub fn check_regen(&mut self, config: &Config) -> Report {
        self.run_locked(config, &config.chosen(|_| false), Mode::Check, &BTreeSet::new())
    }

    /// Pins the remote sources of the config's packages anew, and regenerates every package that has one of them.
    /// [`Report::changes`] says what that did to their Kinds.
    pub fn update(&mut self, config: &Config) -> Report {
        if self.settings.offline {
            return Diagnostic::error(
                codes::NEEDS_NETWORK,
                "pins cannot be moved without the network",
                "leave out `--offline`",
            )
            .into();
        }
        let pins_to_move = pin_names(&config.chosen(|_| false));
        let packages = config.chosen(|package| !pin_names([package]).is_disjoint(&pins_to_move));
        let before = read_lock(config).unwrap_or_default();
        let mut report = self.run_locked(config, &packages, Mode::Write, &pins_to_move);
        let moved = report.pinned.iter().filter(|it| it.from.is_some()).map(|it| it.source.clone()).collect();
        let after = read_lock(config).unwrap_or_default();
        for package in packages.iter().filter(|&package| !pin_names([package]).is_disjoint(&moved)) {
            let mut comparison = self.diff_pinned((package, &before), (package, &after)).unwrap_or_default();
            report.changes.append(&mut comparison.changes);
            // A URL or a cluster serves only its present content, so only the cache can have the earlier content.
            report.diagnostics.extend(comparison.diagnostics.into_iter().find(Diagnostic::is_error).map(|error| {
                let message = "the changes cannot be listed, since what this was pinned to can no longer be read";
                Diagnostic::warning(codes::OLD_PIN_UNAVAILABLE, message, "read the changes to the SDKs")
                    .at(error.location)
            }));
        }
        report.sorted()
    }

    fn run_locked(
        &mut self,
        config: &Config,
        packages: &[Package],
        mode: Mode,
        pins_to_move: &BTreeSet<String>,
    ) -> Report {
        let mut run = || {
            if packages.is_empty() {
                let help = "add one with `crdsmith add NAME SOURCE...`";
                return Err(Diagnostic::error(codes::NO_PACKAGES, "the config has no package", help)
                    .about(config.path())
                    .into());
            }
            let mut pins = read_lock(config)?;
            pins.retain(|name, _| !pins_to_move.contains(name));
            let pins_before = pins.clone();
            let outcome = self.run(packages, mode, &mut pins);
            let mut report = outcome.map_err(InvalidOptions::into_diagnostic)?;
            // A pin does not move to content that is broken.
            if !report.has_errors() && (report.skipped == 0 || pins_to_move.is_empty()) {
                // A pin that this run only read must not undo an `update` that ran meanwhile.
                pins.retain(|name, pin| pins_before.get(name) != Some(pin));
                let failure = record_pins(config, pins, mode, &mut report).err();
                report.diagnostics.extend(failure.map(|error| *error));
            }
            Ok(report)
        };
        let mut report = run().unwrap_or_else(|error: Box<Diagnostic>| Report::from(*error));
        report.diagnostics = report.diagnostics.into_iter().map(Diagnostic::for_config).collect();
        report
    }
}

/// Adds the pins that a run made to the lock, and drops the pins of sources that the config no longer has.
fn record_pins(config: &Config, new_pins: Pins, mode: Mode, report: &mut Report) -> Result<(), Box<Diagnostic>> {
    let (named, path) = (pin_names(config.packages()), config.lock_path());
    let change = |pins: &mut Pins| {
        pins.retain(|name, _| named.contains(name));
        pins.extend(new_pins.clone());
    };
    if mode == Mode::Check {
        let locked = read_lock(config)?;
        let mut pins = locked.clone();
        change(&mut pins);
        if pins != locked {
            report.drift.push(Drift { kind: DriftKind::of_file(path.exists()), path });
            report.drift.sort();
        }
        return Ok(());
    }
    let (locked, pins) = lock::update(&path, change)?;
    report.pinned.extend(pins.iter().filter(|&(name, pin)| locked.get(name) != Some(pin)).map(|(name, pin)| Pinned {
        source: name.clone(),
        from: locked.get(name).map(ToString::to_string),
        to: pin.to_string(),
    }));
    Ok(())
}

fn read_lock(config: &Config) -> Result<Pins, Box<Diagnostic>> {
    lock::read(&config.lock_path())
}

fn pin_names<'a>(packages: impl IntoIterator<Item = &'a Package>) -> BTreeSet<String> {
    packages.into_iter().flat_map(Package::requests).filter_map(|request| request.pin_name()).collect()
}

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
        self.run_locked(config, &config.chosen(|_| false), Mode::Write, &Pins::new())
    }

    /// Writes nothing, and reports in [`Report::drift`] what [`Engine::regen`] would change, the lock included.
    pub fn check_regen(&mut self, config: &Config) -> Report {
        self.run_locked(config, &config.chosen(|_| false), Mode::Check, &Pins::new())
    }

    /// `moved` has the pins that `update` puts in place of the lock's.
    pub(crate) fn run_locked(&mut self, config: &Config, packages: &[Package], mode: Mode, moved: &Pins) -> Report {
        let mut run = || {
            if packages.is_empty() {
                let help = "add one with `crdsmith add NAME SOURCE...`";
                return Err(Diagnostic::error(codes::NO_PACKAGES, "the config has no package", help)
                    .about(config.path())
                    .into());
            }
            let mut pins = read_lock(config)?;
            pins.retain(|name, _| !moved.contains_key(name));
            let pins_before = pins.clone();
            pins.extend(moved.clone());
            let outcome = self.run(packages, mode, &mut pins);
            let mut report = outcome.map_err(InvalidOptions::into_diagnostic)?;
            // A pin does not move to content that is broken.
            if !report.has_errors() && (report.skipped == 0 || moved.is_empty()) {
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
        pins.extend(new_pins.clone());
        // If a source was edited and its package has not run yet, `update` needs the earlier pin for its report.
        let mut unpinned: Vec<_> = config.packages().flat_map(Package::requests).collect();
        unpinned.retain(|request| request.pin_name().is_some_and(|name| !pins.contains_key(&name)));
        pins.retain(|name, _| named.contains(name) || unpinned.iter().any(|it| it.at_version_of_pin(name).is_some()));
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
    report.pinned = Pinned::between(&locked, &pins);
    Ok(())
}

fn read_lock(config: &Config) -> Result<Pins, Box<Diagnostic>> {
    lock::read(&config.lock_path())
}

pub(crate) fn pin_names<'a>(packages: impl IntoIterator<Item = &'a Package>) -> BTreeSet<String> {
    packages.into_iter().flat_map(Package::requests).filter_map(|request| request.pin_name()).collect()
}

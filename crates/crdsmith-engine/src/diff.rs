//! Compares the definitions of two packages.

use std::time::Instant;

use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_diff::Side;
use crdsmith_sources::lock::Pins;

use crate::engine::Engine;
use crate::options::{InvalidOptions, Package};
use crate::report::Report;

impl Engine {
    /// Reports in [`Report::changes`] how the Kinds that `new` chooses differ from those that `old` does. The packages
    /// need have no outputs.
    pub fn diff(&mut self, old: &Package, new: &Package) -> Result<Report, InvalidOptions> {
        self.diff_pinned((old, &Pins::new()), (new, &Pins::new()))
    }

    /// As [`Engine::diff`], with the pins of each side's remote sources.
    pub(crate) fn diff_pinned(
        &mut self,
        old: (&Package, &Pins),
        new: (&Package, &Pins),
    ) -> Result<Report, InvalidOptions> {
        let started = Instant::now();
        let mut report = Report::default();
        let old = self.read_side(old, &mut report)?;
        let new = self.read_side(new, &mut report)?;
        if !report.has_errors() {
            if old.kinds.is_empty() && new.kinds.is_empty() {
                let help = "`crdsmith list` shows what there is";
                report.diagnostics.push(Diagnostic::error(codes::NO_DEFINITIONS, "neither side has a Kind", help));
            } else {
                report.changes = crdsmith_diff::compare(&old, &new);
            }
        }
        Ok(Report { elapsed: started.elapsed(), ..report.sorted() })
    }

    fn read_side(&mut self, (package, pins): (&Package, &Pins), report: &mut Report) -> Result<Side, InvalidOptions> {
        let ((side, errors), side_report) = self.with_catalog(package, &mut pins.clone(), |catalog, reader| {
            let (definitions, errors) = catalog.load_definitions(reader);
            (Side { kinds: catalog.kinds().map(|(gvk, _)| gvk.clone()).collect(), definitions }, errors)
        })?;
        for diagnostic in side_report.diagnostics.into_iter().chain(errors) {
            // One side may be empty, if the other adds every Kind or removes every Kind.
            let is_about_no_kinds = [codes::NO_DEFINITIONS, codes::ALL_FILTERED_OUT].contains(&diagnostic.code);
            report.diagnostics.push(if is_about_no_kinds { diagnostic.into_warning() } else { diagnostic });
        }
        report.skipped += side_report.skipped;
        report.files_parsed += side_report.files_parsed;
        Ok(side)
    }
}

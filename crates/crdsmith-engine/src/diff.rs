//! Compares two packages: their definitions, and the names in their SDKs.

use std::time::Instant;

use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_diff::{Change, Enforced, Side};
use crdsmith_sources::lock::Pins;

use crate::diff_sdks::{self, LanguagePair};
use crate::engine::Engine;
use crate::manifests::definitions::load_whole_as;
use crate::options::{InvalidOptions, Package};
use crate::report::Report;
use crate::stages::catalog::Catalog;
use crate::stages::reader::Reader;
use crate::stages::symbols::LoadedPackage;

impl Engine {
    /// Reports in [`Report::changes`] how the Kinds that `new` chooses differ from those that `old` does, and which
    /// names of the old SDKs a program can no longer use.
    ///
    /// Each package's own options count, such as `strict`. SDKs are compared in the languages of `new`'s outputs, or in
    /// every language if it has none. Nothing is written.
    pub fn diff(&mut self, old: &Package, new: &Package) -> Result<Report, InvalidOptions> {
        self.diff_pinned((old, &Pins::new()), (new, &Pins::new()))
    }

    /// As [`Engine::diff`], with the pins of each side's remote sources.
    pub(crate) fn diff_pinned(
        &mut self,
        (old, old_pins): (&Package, &Pins),
        (new, new_pins): (&Package, &Pins),
    ) -> Result<Report, InvalidOptions> {
        let started = Instant::now();
        let languages = LanguagePair::all(old, new)?;
        let (before, old_report) = self.with_catalog(old, &mut old_pins.clone(), Snapshot::take)?;
        // The comparison runs in here because the engine's threads have the stack that a deep schema needs.
        let ((changes, errors), new_report) = self.with_catalog(new, &mut new_pins.clone(), |catalog, reader| {
            let after = Snapshot::take(catalog, reader);
            let can_compare = !has_errors(&old_report.diagnostics) && !has_errors(&catalog.diagnostics);
            let mut errors = [&before.errors[..], &after.errors].concat();
            if !can_compare || !errors.is_empty() {
                return (Vec::new(), errors);
            }
            if before.side.kinds.is_empty() && after.side.kinds.is_empty() {
                let help = "`crdsmith list` shows what there is";
                errors.push(Diagnostic::error(codes::NO_DEFINITIONS, "neither side has a Kind", help));
            }
            (compare(&before, &after, &languages), errors)
        })?;
        let report = Report {
            diagnostics: [joined_diagnostics(old_report.diagnostics, new_report.diagnostics), errors].concat(),
            skipped: old_report.skipped + new_report.skipped,
            files_parsed: old_report.files_parsed + new_report.files_parsed,
            changes,
            elapsed: started.elapsed(),
            ..Report::default()
        };
        Ok(report.sorted())
    }
}

/// All that a comparison needs of one package.
struct Snapshot {
    side: Side,
    package: LoadedPackage,
    /// The errors of files that could not be read again.
    errors: Vec<Diagnostic>,
}

impl Snapshot {
    fn take(catalog: &Catalog<'_>, reader: &Reader<'_>) -> Self {
        let (definitions, mut errors) = catalog.load_definitions(reader);
        let (package, load_errors) = LoadedPackage::load(catalog, reader, |_| true);
        errors.extend(load_errors);
        let incomplete_because = match catalog.inputs.partial_charts.first() {
            Some(chart) => Some(format!("{chart} was read only in part")),
            None => catalog.is_partial().then(|| "broken input was skipped".to_owned()),
        };
        let kinds = catalog.kinds().map(|(gvk, _)| gvk.clone()).collect();
        let enforced = load_whole_as(catalog, catalog.index.sources.keys(), &mut errors, |located| {
            located.whole.map(|whole| Enforced::new(*whole, &located.definition.gvk.version))
        });
        let enforced = enforced.into_iter().filter_map(|(gvk, enforced)| Some((gvk, enforced?))).collect();
        Self { side: Side { kinds, definitions, enforced, incomplete_because }, package, errors }
    }
}

fn compare(old: &Snapshot, new: &Snapshot, languages: &[LanguagePair]) -> Vec<Change> {
    crdsmith_diff::compare(&old.side, &new.side, diff_sdks::compare(&old.package, &new.package, languages))
}

/// One side may be empty, if the other adds every Kind or removes every Kind.
fn is_about_no_kinds(diagnostic: &Diagnostic) -> bool {
    [codes::NO_DEFINITIONS, codes::ALL_FILTERED_OUT].contains(&diagnostic.code)
}

fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(|diagnostic| diagnostic.is_error() && !is_about_no_kinds(diagnostic))
}

/// An option is not unused if either side uses it, such as the name of a module that only the new side has.
fn joined_diagnostics(old: Vec<Diagnostic>, new: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let unused_on_both: Vec<_> =
        old.iter().filter(|it| it.code == codes::UNUSED_OPTION && new.contains(it)).cloned().collect();
    let others = old.into_iter().chain(new).filter(|diagnostic| diagnostic.code != codes::UNUSED_OPTION);
    let others =
        others.map(|diagnostic| if is_about_no_kinds(&diagnostic) { diagnostic.into_warning() } else { diagnostic });
    others.chain(unused_on_both).collect()
}

//! Compares the definitions of two packages, and words the changes.

use std::fmt;
use std::time::Instant;

use crdsmith_diagnostic::codes;
use crdsmith_diff::Side;
use crdsmith_sources::lock::Pins;

use crate::ingest::Ingest;
use crate::plan::Plan;
use crate::prepare::Prepared;
use crate::{Change, Diagnostic, Engine, Impact, InvalidOptions, Package, Report, Severity};
use crdsmith_diagnostic::Printable;

impl Engine {
    /// Reports in [`Report::changes`] how the Kinds that `new` chooses differ from those that `old` does. The packages
    /// need have no outputs.
    pub fn diff(&mut self, old: &Package, new: &Package) -> Result<Report, InvalidOptions> {
        self.diff_pinned([(old, &Pins::new()), (new, &Pins::new())])
    }

    pub(crate) fn diff_pinned(&mut self, sides: [(&Package, &Pins); 2]) -> Result<Report, InvalidOptions> {
        let (started, mut report) = (Instant::now(), Report::default());
        let [old, new] = sides.map(|(package, pins)| {
            let prepared = Prepared::new(package)?;
            self.in_pool(&mut pins.clone(), |run| run.inspect(&prepared, &mut report, side))
        });
        let (old, new) = (old?, new?);
        if !report.has_errors() && old.kinds.is_empty() && new.kinds.is_empty() {
            report.diagnostics.push(Diagnostic::error(
                codes::NO_DEFINITIONS,
                "neither side has a Kind",
                "`crdsmith list` shows what there is",
            ));
        } else if !report.has_errors() {
            report.changes = crdsmith_diff::compare(&old, &new);
        }
        Ok(Report { elapsed: started.elapsed(), ..report.tidied() })
    }
}

fn side(plan: &Plan<'_>, ingest: &Ingest<'_>, diagnostics: &mut Vec<Diagnostic>) -> Side {
    diagnostics.extend(ingest.load(plan.index.spots.values().map(|&spot| plan.entry(spot).0).collect()));
    // One side may lack what the other adds.
    let nothing = plan.nothing_found();
    diagnostics.iter_mut().filter(|it| **it == nothing).for_each(|it| it.severity = Severity::Warning);
    let definitions = plan.index.spots.keys().filter_map(|gvk| Some((gvk.clone(), plan.definition(gvk, ingest)?)));
    Side { kinds: plan.kinds().map(|(gvk, _)| gvk.clone()).collect(), definitions: definitions.collect() }
}

/// Changes in words, each on a line that is safe to print. The alternate form, `{:#}`, is Markdown.
pub(crate) struct Worded<'a>(pub &'a [Change]);

const HEADINGS: [(Impact, &str, &str); 3] = [
    (Impact::Breaking, "breaking", "Breaking"),
    (Impact::Review, "review", "To review"),
    (Impact::Compatible, "compatible", "Compatible"),
];

impl fmt::Display for Worded<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (impact, label, heading) in HEADINGS {
            let changes: Vec<_> = self.0.iter().filter(|change| change.impact == impact).collect();
            if f.alternate() && !changes.is_empty() {
                writeln!(f, "### {heading} ({})\n", changes.len())?;
                writeln!(f, "| Kind | Version | Path | Change | Old | New |\n|---|---|---|---|---|---|")?;
                changes.into_iter().try_for_each(|change| row(f, change))?;
                writeln!(f)?;
            } else {
                changes.into_iter().try_for_each(|change| line(f, label, change))?;
            }
        }
        Ok(())
    }
}

fn line(f: &mut fmt::Formatter<'_>, label: &str, change: &Change) -> fmt::Result {
    let Change { group, kind, version, path, aspect, old, new, .. } = change;
    write!(
        f,
        "{label}: {kind} {group}/{version}{}{}: {aspect} ",
        if path.is_empty() { "" } else { " " },
        Printable(path)
    )?;
    match (old.as_deref().map(Printable), new.as_deref().map(Printable)) {
        (Some(old), Some(new)) => writeln!(f, "changed: {old} -> {new}"),
        (Some(value), None) | (None, Some(value)) => writeln!(f, "{}: {value}", verb(change)),
        (None, None) => writeln!(f, "changed"),
    }
}

fn row(f: &mut fmt::Formatter<'_>, change: &Change) -> fmt::Result {
    let Change { group, kind, version, path, aspect, old, new, .. } = change;
    let [path, old, new] =
        [Some(path), old.as_ref(), new.as_ref()].map(|text| text.map_or_else(String::new, |it| cell(it)));
    writeln!(f, "| {kind} | `{group}/{version}` | {path} | {aspect} {} | {old} | {new} |", verb(change))
}

fn verb(change: &Change) -> &'static str {
    match (&change.old, &change.new) {
        (None, _) => "added",
        (_, None) => "removed",
        _ => "changed",
    }
}

/// A code span, in which nothing is markup, a link or a mention.
fn cell(text: &str) -> String {
    let text = Printable(text).to_string().replace('|', "\\|");
    match text.split(|c| c != '`').map(str::len).max().unwrap_or(0) {
        _ if text.is_empty() => text,
        0 => format!("`{text}`"),
        longest => format!("{0} {text} {0}", "`".repeat(longest + 1)),
    }
}

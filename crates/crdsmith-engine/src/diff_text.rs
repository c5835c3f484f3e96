//! Prints the changes that a diff found, as plain text or as Markdown.

use std::fmt;

use crdsmith_diagnostic::Printable;
use crdsmith_diff::{Change, Impact};

/// Changes in words, each on a line that is safe to print. The alternate form, `{:#}`, is Markdown.
pub(crate) struct DiffText<'a>(pub &'a [Change]);

const HEADINGS: [(Impact, &str, &str); 3] = [
    (Impact::Breaking, "breaking", "Breaking"),
    (Impact::Review, "review", "To review"),
    (Impact::Compatible, "compatible", "Compatible"),
];

impl fmt::Display for DiffText<'_> {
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

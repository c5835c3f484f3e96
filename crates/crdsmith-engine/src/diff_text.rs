//! Prints the changes that a diff found, as plain text or as Markdown.

use std::collections::BTreeMap;
use std::fmt;

use crdsmith_diagnostic::Printable;
use crdsmith_diff::{Change, Impact};

use crate::language::Language;

/// Changes in words, each entry on a line that is safe to print. The alternate form, `{:#}`, is Markdown.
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
            let entries = Entry::all(&changes);
            if f.alternate() && !entries.is_empty() {
                writeln!(f, "### {heading} ({})\n", changes.len())?;
                writeln!(f, "| Kind | Version | Path | Change | Old | New |\n|---|---|---|---|---|---|")?;
                entries.iter().try_for_each(|entry| entry.write_row(f))?;
                writeln!(f)?;
            } else {
                entries.iter().try_for_each(|entry| entry.write_line(f, label))?;
            }
        }
        Ok(())
    }
}

/// One change, with every Kind and version that has it.
struct Entry<'a> {
    change: &'a Change,
    /// The versions of each group and Kind.
    versions: BTreeMap<(&'a str, &'a str), Vec<&'a str>>,
}

impl<'a> Entry<'a> {
    /// In the order of each entry's first change.
    fn all(changes: &[&'a Change]) -> Vec<Self> {
        let mut entries: Vec<Self> = Vec::new();
        let mut positions = BTreeMap::new();
        for &change in changes {
            let Change { group, kind, version, path, aspect, languages, note, .. } = change;
            let sameness = (path, aspect, verb(change), shown_values(change), languages, note);
            let position = *positions.entry(sameness).or_insert(entries.len());
            if position == entries.len() {
                entries.push(Self { change, versions: BTreeMap::new() });
            }
            entries[position].versions.entry((group, kind)).or_default().push(version);
        }
        entries
    }

    /// Kinds that have the same group and versions, such as `("Bus, Car", "cars.example.com/{v1,v2}")`.
    fn kinds_by_api(&self) -> Vec<(String, String)> {
        let mut kinds = BTreeMap::<_, Vec<&str>>::new();
        for (&(group, kind), versions) in &self.versions {
            kinds.entry((group, versions)).or_default().push(kind);
        }
        let spell_api = |group: &str, versions: &[&str]| match versions {
            [version] => format!("{group}/{version}"),
            _ => format!("{group}/{{{}}}", versions.join(",")),
        };
        kinds.into_iter().map(|((group, versions), kinds)| (kinds.join(", "), spell_api(group, versions))).collect()
    }

    fn write_line(&self, f: &mut fmt::Formatter<'_>, label: &str) -> fmt::Result {
        let Change { path, note, .. } = self.change;
        let places: Vec<_> = self.kinds_by_api().into_iter().map(|(kinds, api)| format!("{kinds} {api}")).collect();
        let space = if path.is_empty() { "" } else { " " };
        write!(
            f,
            "{label}: {}{space}{}: {}",
            places.join("; "),
            Printable(path),
            Printable(&what_happened(self.change))
        )?;
        match shown_values(self.change).map(|value| value.map(Printable)) {
            [Some(old), Some(new)] => write!(f, ": {old} -> {new}")?,
            [Some(value), None] | [None, Some(value)] => write!(f, ": {value}")?,
            [None, None] => {}
        }
        note.iter().try_for_each(|note| write!(f, " ({})", Printable(note)))?;
        writeln!(f)
    }

    fn write_row(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Change { path, note, .. } = self.change;
        let (kinds, apis): (Vec<_>, Vec<_>) =
            self.kinds_by_api().into_iter().map(|(kinds, api)| (kinds, code(&api))).unzip();
        let [old, new] = shown_values(self.change).map(|value| code(value.unwrap_or_default()));
        let note = note.as_ref().map(|note| format!(" ({})", prose(note))).unwrap_or_default();
        let (kinds, apis, what) = (kinds.join("<br>"), apis.join("<br>"), prose(&what_happened(self.change)));
        writeln!(f, "| {kinds} | {apis} | {} | {what}{note} | {old} | {new} |", code(path))
    }
}

/// The value of a change to a whole Kind is the Kind's name, which an entry has already.
fn shown_values(change: &Change) -> [Option<&str>; 2] {
    let is_about_kind = matches!(change.aspect.as_str(), "kind" | "missing");
    [&change.old, &change.new].map(|value| value.as_deref().filter(|_| !is_about_kind))
}

/// Such as "field removed", or "type renamed in Python, Go".
fn what_happened(change: &Change) -> String {
    if change.aspect == "missing" {
        return "kind not found".to_owned();
    }
    let Some(thing) = change.aspect.strip_prefix("sdk-").filter(|_| !change.languages.is_empty()) else {
        return format!("{} {}", change.aspect, verb(change));
    };
    let known: Vec<_> = Language::all().iter().map(Language::facts).collect();
    let titles =
        change.languages.iter().filter_map(|key| known.iter().find(|facts| facts.key == key)).map(|facts| facts.title);
    let verb = if verb(change) == "changed" && thing != "member-type" { "renamed" } else { verb(change) };
    format!("{} {verb} in {}", thing.replace('-', " "), titles.collect::<Vec<_>>().join(", "))
}

fn verb(change: &Change) -> &'static str {
    match (&change.old, &change.new) {
        (None, _) => "added",
        (_, None) => "removed",
        _ => "changed",
    }
}

/// Words for a table's cell. They may quote a source, so any word that could be markup, a link or a mention is code.
fn prose(text: &str) -> String {
    let is_plain =
        |word: &str| word.trim_end_matches(',').chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '\''));
    let words = text.split(' ').map(|word| {
        if is_plain(word) || word.starts_with("C#") && word.len() <= 3 { word.to_owned() } else { code(word) }
    });
    words.collect::<Vec<_>>().join(" ")
}

/// A code span, in which nothing is markup, a link or a mention.
fn code(text: &str) -> String {
    let text = Printable(text).to_string().replace('|', "\\|");
    match text.split(|c| c != '`').map(str::len).max().unwrap_or(0) {
        _ if text.is_empty() => text,
        0 => format!("`{text}`"),
        longest => format!("{0} {text} {0}", "`".repeat(longest + 1)),
    }
}

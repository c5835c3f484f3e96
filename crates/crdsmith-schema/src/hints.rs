//! Names the likely cause when a source cannot be read.

use crate::nesting::MAX_DEPTH;
use crate::problem::{Place, Problem, Text};
use crate::reader::OVER_BUDGET;

pub(crate) const NO_BREAK_SPACE: (&str, &str) = (
    "there is a no-break space here or just above, as text copied from a web page has",
    "replace it with a plain space",
);

pub(crate) const BOOLEAN_KEY: &str = "put keys such as y, n, on and off in quotes, or YAML reads them as booleans";

/// A problem for a parser's complaint, worded for the mistakes that people make.
pub(crate) fn unreadable(text: &Text<'_>, complaint: &str, place: Option<Place>) -> Box<Problem> {
    let start = text.body.trim_start();
    let near = place.as_ref().map_or("", |place| &place.excerpt);
    let line = place.as_ref().map_or(0, |place| place.line - 1 - text.lines_before());
    let indented_by_tab = text.body[text.line_start(line)..].trim_start_matches(' ').starts_with('\t');
    let (message, help) = if start.starts_with("version https://git-lfs.") {
        ("this is a Git LFS pointer, not the file itself".into(), "run `git lfs pull`")
    } else if start.starts_with('<') && !start.starts_with("<<") {
        ("this is an HTML or XML page, not YAML or JSON".into(), "download the raw file, not the page that shows it")
    } else if complaint.contains("recursion limit") {
        return too_deep(place);
    } else if complaint.contains(OVER_BUDGET) || complaint.contains("repetition limit") {
        (OVER_BUDGET.into(), "use fewer aliases of values that hold aliases")
    } else if near.contains("{{") {
        ("this is an unrendered Helm template".into(), "name its chart's folder as the source `helm:FOLDER`")
    } else if complaint.contains("unknown anchor") {
        ("this alias has no anchor".into(), "define the anchor earlier in the same document")
    } else if complaint.contains("end of stream") || complaint.contains("EOF") {
        (format!("the text ends too soon: {complaint}"), "close what is open, or get the file again if it is cut short")
    } else if near.starts_with("```") {
        ("this is a Markdown code fence".into(), "remove the lines that start with ```")
    } else if near.starts_with("//") || start.starts_with("//") {
        ("this is a comment, which JSON does not have".into(), "remove it")
    } else if text.body.lines().skip(line.saturating_sub(1)).take(2).any(|line| line.contains('\u{A0}')) {
        (NO_BREAK_SPACE.0.into(), NO_BREAK_SPACE.1)
    } else if indented_by_tab {
        ("this line is indented with a tab".into(), "YAML must be indented with spaces")
    } else if text.body.lines().any(|line| line.trim_start().starts_with("{{")) {
        (complaint.to_owned(), "if this is a Helm template, name its chart's folder as the source `helm:FOLDER`")
    } else {
        (complaint.to_owned(), "correct the file, or leave it out of the sources if it holds no CRDs")
    };
    Problem::error(message, help, place)
}

pub(crate) fn too_deep(place: Option<Place>) -> Box<Problem> {
    Problem::error(format!("values are nested more than {MAX_DEPTH} levels deep"), "flatten the document", place)
}

/// Removes the positions from a parser's message: they count from the start of a piece, not of the source.
pub(crate) fn without_positions(message: &str) -> String {
    let mut parts = message.split(" at line ");
    let first = parts.next().unwrap_or_default();
    let digit = |c: char| c.is_ascii_digit();
    let rest =
        parts.map(|part| part.trim_start_matches(digit).trim_start_matches(" column ").trim_start_matches(digit));
    std::iter::once(first).chain(rest).collect()
}

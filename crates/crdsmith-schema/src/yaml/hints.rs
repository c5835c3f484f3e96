//! Names the likely cause when a source cannot be read.

use crdsmith_diagnostic::{Diagnostic, codes};

use super::Text;
use super::nesting::MAX_DEPTH;
use super::reader::OVER_BUDGET;

pub(crate) const BOOLEAN_KEY_HELP: &str = "put keys such as y, n, on and off in quotes, or YAML reads them as booleans";

/// An error for a parser's complaint at an offset, worded for the mistakes that people make.
pub(super) fn unreadable(text: &Text<'_>, complaint: &str, offset: Option<usize>) -> Box<Diagnostic> {
    let location = offset.map(|offset| text.location(offset));
    let body = text.body();
    let start = body.trim_start();
    let near = location.as_ref().and_then(|location| location.excerpt.as_deref()).unwrap_or_default();
    let line = offset.map_or(0, |offset| text.line_index(offset));
    let is_indented_by_tab = body[text.line_start(line)..].trim_start_matches(' ').starts_with('\t');
    let has_no_break_space = || body.lines().skip(line.saturating_sub(1)).take(2).any(|line| line.contains('\u{A0}'));

    let not_a_manifest = |message: &str, help: &str| Diagnostic::error(codes::NOT_A_MANIFEST, message, help);
    let syntax = |message: &str, help: &str| Diagnostic::error(codes::INVALID_SYNTAX, message, help);
    let error = if start.starts_with("version https://git-lfs.") {
        not_a_manifest("this is a Git LFS pointer, not the file itself", "run `git lfs pull`")
    } else if start.starts_with('<') && !start.starts_with("<<") {
        let help = "download the raw file, not the page that shows it";
        not_a_manifest("this is an HTML or XML page, not YAML or JSON", help)
    } else if complaint.contains("recursion limit") {
        too_deep()
    } else if complaint.contains(OVER_BUDGET) || complaint.contains("repetition limit") {
        Diagnostic::error(codes::DOCUMENT_PAST_LIMIT, OVER_BUDGET, "use fewer aliases of values that hold aliases")
    } else if near.contains("{{") {
        let help = "name its chart's folder as the source `helm:FOLDER`";
        Diagnostic::error(codes::UNRENDERED_TEMPLATE, "this is an unrendered Helm template", help)
    } else if complaint.contains("unknown anchor") {
        syntax("this alias has no anchor", "define the anchor earlier in the same document")
    } else if complaint.contains("end of stream") || complaint.contains("EOF") {
        let help = "close what is open, or get the file again if it is cut short";
        syntax(&format!("the text ends too soon: {complaint}"), help)
    } else if near.starts_with("```") {
        syntax("this is a Markdown code fence", "remove the lines that start with ```")
    } else if near.starts_with("//") || start.starts_with("//") {
        syntax("this is a comment, which JSON does not have", "remove it")
    } else if has_no_break_space() {
        no_break_space()
    } else if is_indented_by_tab {
        syntax("this line is indented with a tab", "YAML must be indented with spaces")
    } else if body.lines().any(|line| line.trim_start().starts_with("{{")) {
        syntax(complaint, "if this is a Helm template, name its chart's folder as the source `helm:FOLDER`")
    } else {
        syntax(complaint, "correct the file, or leave it out of the sources")
    };
    Box::new(error.at(location))
}

pub(crate) fn no_break_space() -> Diagnostic {
    let message = "there is a no-break space here or just above, as text copied from a web page has";
    Diagnostic::error(codes::INVALID_SYNTAX, message, "replace it with a plain space")
}

pub(super) fn too_deep() -> Diagnostic {
    let message = format!("values are nested more than {MAX_DEPTH} levels deep");
    Diagnostic::error(codes::DOCUMENT_PAST_LIMIT, message, "flatten the document")
}

/// Removes the positions from a parser's message: they count from the start of a piece, not of the source.
pub(super) fn without_positions(message: &str) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut parts = message.split(" at line ");
    let mut cleaned = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let after_line = part.trim_start_matches(is_digit);
        cleaned.push_str(after_line.trim_start_matches(" column ").trim_start_matches(is_digit));
    }
    cleaned
}

//! The only places where text from a CRD or a manifest becomes Python: strings and docstrings. Also a module's layout.

use crdsmith_emit::{Code, MARK, comment, escape};
use crdsmith_program::text::{is_multi_line, is_visible, lines, quoted};

pub(crate) const INDENT: &str = "    ";

/// Starts a module with the line that marks it as generated, and a docstring.
pub(crate) fn start_module(docstring: &str) -> Code {
    let mut code = Code::new(INDENT);
    code.join(&["# ", MARK]);
    doc(&mut code, docstring);
    code.blank();
    code
}

/// Prints the two empty lines that PEP 8 puts around a class.
pub(crate) fn two_blank_lines(code: &mut Code) {
    code.blank();
    code.line("");
}

/// Appends a string literal, in ASCII.
pub(crate) fn push_string(code: &mut String, text: &str) {
    code.push('"');
    escape::push_escaped(code, text, &[], escape::as_code_point);
    code.push('"');
}

/// A string literal, in ASCII.
pub(crate) fn string(text: &str) -> String {
    escape::quoted(text, &[], escape::as_code_point)
}

/// A list of strings, on one line.
pub(crate) fn strings<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    format!("[{}]", texts.into_iter().map(string).collect::<Vec<_>>().join(", "))
}

/// Prints a docstring, unless `text` is empty.
pub(crate) fn doc(code: &mut Code, text: &str) {
    const QUOTES: &str = "\"\"\"";
    if text.is_empty() {
        return;
    }
    let mut lines = comment::lines(text).peekable();
    let first = lines.next().unwrap_or_default();
    if lines.peek().is_none() {
        return doc_line(code, QUOTES, &first, QUOTES);
    }
    doc_line(code, QUOTES, &first, "");
    for line in lines {
        if line.is_empty() {
            code.blank();
        } else {
            doc_line(code, "", &line, "");
        }
    }
    code.join(&[QUOTES]);
}

/// Prints one line of a docstring between `before` and `after`. Escapes each backslash, and each quote that could help
/// to end the docstring: a quote after another quote, or right before the closing quotes.
fn doc_line(code: &mut Code, before: &str, line: &str, after: &str) {
    code.line_with(|text| {
        text.push_str(before);
        let (bytes, mut copied) = (line.as_bytes(), 0);
        for at in memchr::memchr2_iter(b'"', b'\\', bytes) {
            let follows_quote = bytes[..at].ends_with(b"\"");
            let precedes_closing_quotes = at + 1 == bytes.len() && !after.is_empty();
            if bytes[at] == b'\\' || follows_quote || precedes_closing_quotes {
                text.extend([&line[copied..at], "\\"]);
                copied = at;
            }
        }
        text.extend([&line[copied..], after]);
    });
}

/// A string literal for a program that people will edit, in which letters beyond ASCII stay as they are. Like a
/// formatter, this takes the quote that needs fewer escapes.
pub(crate) fn readable_string(text: &str) -> String {
    let quote = if text.matches('"').count() > text.matches('\'').count() { '\'' } else { '"' };
    quoted(text, quote, is_visible, escape::as_code_point)
}

/// A manifest's value: a triple-quoted string if it has several lines.
pub(crate) fn text(text: &str) -> String {
    if !is_multi_line(text) {
        return readable_string(text);
    }
    let needs_backslash = |c, next: Option<char>| c == '"' && next.is_none_or(|next| next == '"');
    format!("\"\"\"\\\n{}\"\"\"", lines(text, needs_backslash, is_visible, escape::as_code_point).join("\n"))
}

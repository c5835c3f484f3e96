//! The only places where text from a CRD becomes Python: strings and docstrings.

use std::fmt::Write;

use crdsmith_emit::{Code, comment};

/// Appends a string literal, in ASCII.
pub(crate) fn push_string(code: &mut String, text: &str) {
    code.push('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => code.extend(['\\', c]),
            ' '..='~' => code.push(c),
            // Writing to a String cannot fail.
            ..='\u{FFFF}' => _ = write!(code, "\\u{:04x}", u32::from(c)),
            _ => _ = write!(code, "\\U{:08x}", u32::from(c)),
        }
    }
    code.push('"');
}

pub(crate) fn string(text: &str) -> String {
    let mut literal = String::with_capacity(text.len() + 2);
    push_string(&mut literal, text);
    literal
}

/// A list of strings, on one line.
pub(crate) fn strings<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    format!("[{}]", texts.into_iter().map(string).collect::<Vec<_>>().join(", "))
}

/// A docstring, if there is anything to say.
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

/// Escapes backslashes, and each quote that stands after another or before the closing ones.
fn doc_line(code: &mut Code, before: &str, line: &str, after: &str) {
    code.line_with(|text| {
        text.push_str(before);
        let (bytes, mut copied) = (line.as_bytes(), 0);
        for at in memchr::memchr2_iter(b'"', b'\\', bytes) {
            if bytes[at] == b'\\' || bytes[..at].ends_with(b"\"") || (at + 1 == bytes.len() && !after.is_empty()) {
                text.extend([&line[copied..at], "\\"]);
                copied = at;
            }
        }
        text.extend([&line[copied..], after]);
    });
}

pub(crate) fn is_keyword(name: &str) -> bool {
    matches!(name, "False" | "None" | "True" | "and" | "as" | "assert" | "async" | "await" | "break" | "class")
        || matches!(name, "continue" | "def" | "del" | "elif" | "else" | "except" | "finally" | "for" | "from")
        || matches!(name, "global" | "if" | "import" | "in" | "is" | "lambda" | "nonlocal" | "not" | "or" | "pass")
        || matches!(name, "raise" | "return" | "try" | "while" | "with" | "yield")
}

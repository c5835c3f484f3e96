//! The only places where text from a CRD or a manifest becomes TypeScript: strings, keys and comments.

use std::borrow::Cow;

use crdsmith_emit::{Code, comment, escape};
use crdsmith_model::Literal;
use crdsmith_program::text::{is_multi_line, is_visible, lines, quoted};

/// A string literal, in ASCII.
pub(crate) fn string(text: &str) -> String {
    escape::quoted(text, &[], escape::as_utf16)
}

pub(crate) fn strings<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    format!("[{}]", texts.into_iter().map(string).collect::<Vec<_>>().join(", "))
}

/// The type that has just these values.
pub(crate) fn union(values: &[Literal]) -> String {
    let literal = |value: &Literal| match value {
        Literal::Boolean(value) => value.to_string(),
        Literal::Number(digits) => digits.to_string(),
        Literal::Text(text) => string(text),
    };
    values.iter().map(literal).collect::<Vec<_>>().join(" | ")
}

/// A property's name: bare if it can be.
pub(crate) fn key(name: &str) -> Cow<'_, str> {
    let legal = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$');
    let bare = name.bytes().all(legal) && name.starts_with(|first: char| !first.is_ascii_digit());
    if bare { name.into() } else { string(name).into() }
}

/// A doc comment, if there is anything to say.
pub(crate) fn doc(code: &mut Code, text: &str, deprecation: Option<&str>) {
    if text.is_empty() && deprecation.is_none() {
        return;
    }
    let mut lines = comment::lines(text).peekable();
    let first = lines.next().unwrap_or_default();
    if lines.peek().is_none() && deprecation.is_none() {
        return doc_line(code, "/** ", &first, " */");
    }
    if let Some(reason) = deprecation.filter(|_| text.is_empty()) {
        return doc_line(code, "/** @deprecated ", &one_line(reason), " */");
    }
    code.line("/**");
    for line in [first].into_iter().chain(lines) {
        doc_line(code, if line.is_empty() { " *" } else { " * " }, &line, "");
    }
    if let Some(reason) = deprecation {
        code.line(" *");
        doc_line(code, " * @deprecated ", &one_line(reason), "");
    }
    code.line(" */");
}

fn one_line(text: &str) -> String {
    comment::lines(text).collect::<Vec<_>>().join(" ")
}

/// A backslash keeps `*/` from ending the comment and `@` from starting a tag. Markdown hides it.
fn doc_line(code: &mut Code, before: &str, line: &str, after: &str) {
    code.line_with(|text| {
        text.push_str(before);
        let (bytes, mut copied) = (line.as_bytes(), 0);
        for at in memchr::memchr2_iter(b'/', b'@', bytes) {
            let previous = at.checked_sub(1).map_or(b' ', |previous| bytes[previous]);
            let ends_comment = bytes[at] == b'/' && previous == b'*';
            let starts_tag = bytes[at] == b'@' && !previous.is_ascii_alphanumeric();
            if ends_comment || starts_tag {
                text.extend([&line[copied..at], "\\"]);
                copied = at;
            }
        }
        text.extend([&line[copied..], after]);
    });
}

/// A string literal for a program that people will edit, in which letters beyond ASCII stay as they are.
pub(crate) fn readable_string(text: &str) -> String {
    quoted(text, '"', is_visible, escape::as_utf16)
}

/// A manifest's value: a template literal if it has several lines.
pub(crate) fn text(text: &str) -> String {
    if !is_multi_line(text) {
        return readable_string(text);
    }
    let needs_backslash = |c, next| c == '`' || (c, next) == ('$', Some('{'));
    format!("`{}`", lines(text, needs_backslash, is_visible, escape::as_utf16).join("\n"))
}

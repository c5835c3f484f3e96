//! Identifiers, string literals and comments. All but identifiers come out as ASCII.

use std::borrow::Cow;
use std::fmt::Write;

use crdsmith_emit::{Code, comment};
use crdsmith_model::naming::is_letter_or_digit;

/// The identifier that Pulumi's Java SDKs make of a name.
pub(crate) fn identifier(text: &str) -> Cow<'_, str> {
    let legal = |c: char| is_letter_or_digit(c) || matches!(c, '_' | '$');
    let mut name: Cow<'_, str> = if text.chars().all(legal) {
        text.into()
    } else {
        text.chars().filter(|&c| c != '-').map(|c| if legal(c) { c } else { '_' }).collect()
    };
    if name.chars().next().is_none_or(|first| first.is_ascii_digit()) {
        name.to_mut().insert(0, '_');
    }
    if is_keyword(&name) {
        name.to_mut().push('_');
    }
    name
}

#[rustfmt::skip]
fn is_keyword(name: &str) -> bool {
    matches!(name,
        "_" | "abstract" | "assert" | "boolean" | "break" | "byte" | "case" | "catch" | "char" | "class" | "const"
        | "continue" | "default" | "do" | "double" | "else" | "enum" | "extends" | "false" | "final" | "finally"
        | "float" | "for" | "goto" | "if" | "implements" | "import" | "instanceof" | "int" | "interface" | "long"
        | "native" | "new" | "null" | "package" | "private" | "protected" | "public" | "return" | "short" | "static"
        | "strictfp" | "super" | "switch" | "synchronized" | "this" | "throw" | "throws" | "transient" | "true"
        | "try" | "var" | "void" | "volatile" | "while")
}

/// Text as the inside of a string literal. An identifier is spelled the same way.
pub(crate) fn escaped(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\')) {
        return text;
    }
    let mut literal = String::new();
    for c in text.chars() {
        match c {
            '"' | '\\' => literal.extend(['\\', c]),
            ' '..='~' => literal.push(c),
            // Java reads Unicode escapes before anything else, so one for a line break would end the line.
            '\0'..='\x7f' => _ = write!(literal, "\\{:03o}", u32::from(c)),
            _ => push_unicode(&mut literal, c),
        }
    }
    literal.into()
}

fn push_unicode(text: &mut String, c: char) {
    for unit in c.encode_utf16(&mut [0; 2]) {
        _ = write!(text, "\\u{unit:04x}");
    }
}

/// Text made safe for a doc comment, to be printed any number of times.
pub(crate) struct Javadoc(String);

impl Javadoc {
    pub fn new(text: &str) -> Self {
        let mut safe = String::with_capacity(text.len());
        let mut separator = "";
        for line in comment::lines(text) {
            if !line.is_empty() {
                safe.push_str(separator);
                push_comment(&mut safe, &line);
                separator = "\n";
            } else if !safe.is_empty() {
                separator = "\n\n<p>";
            }
        }
        Self(safe)
    }

    /// This, or if it is empty, the other text.
    pub fn or_else(self, text: impl FnOnce() -> String) -> Self {
        if self.0.is_empty() { Self::new(&text()) } else { self }
    }

    /// Prints the comment, with block tags after the text.
    pub fn print(&self, code: &mut Code, tags: &[&str]) {
        print_comment(code, &self.0, tags);
    }

    /// The text as that of a block tag.
    pub fn tagged(&self, tag: &str) -> String {
        [tag, " ", &self.0].concat()
    }
}

/// Prints a doc comment from Javadoc markup.
pub(crate) fn print_comment(code: &mut Code, markup: &str, tags: &[&str]) {
    if tags.is_empty() && markup.len() < 100 && !markup.contains('\n') {
        return code.join(&["/** ", markup, " */"]);
    }
    code.join(&["/**"]);
    for line in markup.split('\n').chain(tags.iter().flat_map(|tag| tag.split('\n'))) {
        code.join(&[if line.is_empty() { " *" } else { " * " }, line]);
    }
    code.join(&[" */"]);
}

fn push_comment(safe: &mut String, mut line: &str) {
    let special = |byte: u8| matches!(byte, b'&' | b'<' | b'>' | b'@' | b'*' | b'\\' | 0x80..);
    while let Some(at) = line.bytes().position(special) {
        let mut rest = line[at..].chars();
        safe.push_str(&line[..at]);
        match (rest.next(), rest.as_str().chars().next()) {
            (Some('&'), _) => safe.push_str("&amp;"),
            (Some('<'), _) => safe.push_str("&lt;"),
            (Some('>'), _) => safe.push_str("&gt;"),
            (Some('@'), _) => safe.push_str("&#64;"),
            (Some('*'), Some('/')) => safe.push_str("&#42;"),
            // It would start a Unicode escape, or cancel the one that follows.
            (Some('\\'), Some('u' | '\u{80}'..)) => safe.push_str("&#92;"),
            (Some(c @ '\u{80}'..), _) => push_unicode(safe, c),
            (c, _) => safe.extend(c),
        }
        line = rest.as_str();
    }
    safe.push_str(line);
}

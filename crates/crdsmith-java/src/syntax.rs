//! Turns text from a CRD or a manifest into Java identifiers, string literals and comments.

use std::borrow::Cow;
use std::fmt::Write;

use crdsmith_emit::{Code, comment, escape};
use crdsmith_model::naming::is_letter_or_digit;
use crdsmith_program::text::{is_multi_line, lines, quoted};

/// The identifier that Pulumi's Java SDKs make of a name: `x-y.z` gives `xy_z`, and `class` gives `class_`.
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

/// Escapes text as ASCII, for use between the quotes of a string literal. This also works for an identifier.
pub(crate) fn escaped(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\')) {
        return text;
    }
    let mut literal = String::new();
    escape::push_escaped(&mut literal, &text, &[], push_escape);
    literal.into()
}

fn push_escape(literal: &mut String, character: char) {
    if character.is_ascii() {
        // Octal, because javac expands Unicode escapes before it parses: `\u000a` would end the line.
        _ = write!(literal, "\\{:03o}", u32::from(character));
    } else {
        escape::as_utf16(literal, character);
    }
}

fn is_printable_ascii(character: char) -> bool {
    matches!(character, ' '..='~')
}

/// A string literal for a program that people will edit, with the short escapes such as `\n`.
pub(crate) fn readable_string(text: &str) -> String {
    quoted(text, '"', is_printable_ascii, push_escape)
}

/// A manifest's value: a text block if it has several lines, which start with `margin`.
pub(crate) fn text(text: &str, margin: &str) -> String {
    // A constant has at most 65,535 bytes, and a class file takes up to two for each byte of UTF-8.
    const LONGEST_CONSTANT: usize = 32_000;
    let mut constants = Vec::new();
    let mut rest = text;
    while rest.len() > LONGEST_CONSTANT {
        let (piece, after) = rest.split_at(rest.floor_char_boundary(LONGEST_CONSTANT));
        constants.push(constant(piece, margin));
        rest = after;
    }
    let last = constant(rest, margin);
    if constants.is_empty() { last } else { format!("String.join(\"\", {}, {last})", constants.join(", ")) }
}

fn constant(text: &str, margin: &str) -> String {
    if !is_multi_line(text) {
        return readable_string(text);
    }
    let mut block = String::from("\"\"\"");
    let without_last_break = text.strip_suffix('\n');
    let needs_backslash = |c, next| (c, next) == ('"', Some('"'));
    for line in lines(without_last_break.unwrap_or(text), needs_backslash, is_printable_ascii, push_escape) {
        block.extend(["\n", if line.is_empty() { "" } else { margin }, &line]);
    }
    // The closing quotes have a line of their own, which fixes the margin. A backslash drops the break before them.
    block.extend([if without_last_break.is_some() { "\n" } else { "\\\n" }, margin, "\"\"\""]);
    block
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

    /// Falls back to `text` if the comment is empty.
    pub fn or_else(self, text: impl FnOnce() -> String) -> Self {
        if self.0.is_empty() { Self::new(&text()) } else { self }
    }

    /// Prints the comment, with block tags after the text.
    pub fn print(&self, code: &mut Code, tags: &[&str]) {
        print_comment(code, &self.0, tags);
    }

    /// The comment as the text of a block tag, such as `@deprecated`.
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

/// Appends one line, with everything escaped that Javadoc or javac would interpret.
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
            // javac reads `\u` as an escape even in comments, and a backslash before our own escape would undo it.
            (Some('\\'), Some('u' | '\u{80}'..)) => safe.push_str("&#92;"),
            (Some(c @ '\u{80}'..), _) => escape::as_utf16(safe, c),
            (c, _) => safe.extend(c),
        }
        line = rest.as_str();
    }
    safe.push_str(line);
}

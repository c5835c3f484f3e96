//! The only places where text from a CRD or a manifest becomes C#: strings and comments.

use std::fmt::{self, Display};

use crdsmith_emit::{Code, comment, escape};
use crdsmith_program::text::{is_multi_line, is_visible, needs_no_escape, quoted};

/// A string literal, in ASCII.
pub(crate) struct Literal<'a>(pub &'a str);

impl Display for Literal<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Most keys need no escape, and so no allocation.
        if self.0.bytes().all(|byte| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\')) {
            return ["\"", self.0, "\""].into_iter().try_for_each(|part| f.write_str(part));
        }
        f.write_str(&escape::quoted(self.0, &[], escape::as_utf16))
    }
}

/// A string literal for a program that people will edit, in which letters beyond ASCII stay as they are.
pub(crate) fn readable_string(text: &str) -> String {
    quoted(text, '"', is_visible, escape::as_utf16)
}

/// A manifest's value: a verbatim string if it has several lines.
pub(crate) fn text(text: &str) -> String {
    if !is_multi_line(text) || !needs_no_escape(text) {
        return readable_string(text);
    }
    format!("@\"{}\"", text.replace('"', "\"\""))
}

/// Prints a doc comment, as a `<summary>` element.
pub(crate) fn summary(code: &mut Code, text: &str) {
    let mut lines = comment::lines(text.trim_end()).peekable();
    let first = lines.next().unwrap_or_default();
    if lines.peek().is_none() {
        return xml_line(code, "/// <summary>", &first, "</summary>");
    }
    code.join(&["/// <summary>"]);
    for line in [first].into_iter().chain(lines) {
        // Editors join the lines of a summary, so an empty line alone would not separate two paragraphs.
        xml_line(code, "/// ", &line, if line.is_empty() { "<para/>" } else { "" });
    }
    code.join(&["/// </summary>"]);
}

fn xml_line(code: &mut Code, before: &str, line: &str, after: &str) {
    code.line_with(|text| {
        text.push_str(before);
        let mut copied = 0;
        for at in memchr::memchr3_iter(b'&', b'<', b'>', line.as_bytes()) {
            let entity = match line.as_bytes()[at] {
                b'&' => "&amp;",
                b'<' => "&lt;",
                _ => "&gt;",
            };
            text.extend([&line[copied..at], entity]);
            copied = at + 1;
        }
        text.extend([&line[copied..], after]);
    });
}

/// Prints a block whose braces have lines of their own.
pub(crate) fn braces(code: &mut Code, body: impl FnOnce(&mut Code)) {
    code.block('{', "}", body);
}

/// Writes each item, with an empty line between two.
pub(crate) fn spaced<T>(code: &mut Code, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Code, T)) {
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            code.blank();
        }
        write(code, item);
    }
}

/// Whether the word needs an `@` to be a name.
#[rustfmt::skip]
pub(crate) fn is_keyword(word: &str) -> bool {
    matches!(word,
        "__arglist" | "__makeref" | "__reftype" | "__refvalue" | "abstract" | "as" | "base" | "bool" | "break" | "byte"
        | "case" | "catch" | "char" | "checked" | "class" | "const" | "continue" | "decimal" | "default" | "delegate"
        | "do" | "double" | "else" | "enum" | "event" | "explicit" | "extern" | "false" | "finally" | "fixed" | "float"
        | "for" | "foreach" | "goto" | "if" | "implicit" | "in" | "int" | "interface" | "internal" | "is" | "lock"
        | "long" | "namespace" | "new" | "null" | "object" | "operator" | "out" | "override" | "params" | "private"
        | "protected" | "public" | "readonly" | "ref" | "return" | "sbyte" | "sealed" | "short" | "sizeof"
        | "stackalloc" | "static" | "string" | "struct" | "switch" | "this" | "throw" | "true" | "try" | "typeof"
        | "uint" | "ulong" | "unchecked" | "unsafe" | "ushort" | "using" | "virtual" | "void" | "volatile" | "while")
}

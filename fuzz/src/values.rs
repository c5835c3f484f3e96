//! The literals of converted programs: each has the value of the manifest's text, and ends where it should.

use crate::escaping::{dotnet, go, java, nodejs, python};
use crate::literals;

const MARGIN: &str = "    ";

pub fn in_nodejs(text: &str) {
    assert_reads_back(text, &nodejs::readable_string(text), one_line);
    assert_reads_back(text, &nodejs::text(text), |literal| {
        let Some(template) = literal.strip_prefix('`') else { return one_line(literal) };
        // A `${` would end the text as a backquote does.
        let starts_code = literals::until(template, "${").is_some();
        whole(template, "`").filter(|_| !starts_code)
    });
}

pub fn in_python(text: &str) {
    assert_reads_back(text, &python::readable_string(text), one_line);
    assert_reads_back(text, &python::text(text), |literal| match literal.strip_prefix("\"\"\"") {
        Some(rest) => whole(rest, "\"\"\""),
        None => one_line(literal),
    });
}

pub fn in_go(text: &str) {
    assert_reads_back(text, &go::readable_string(text), one_line);
    assert_reads_back(text, &go::text(text), |literal| {
        if !literal.starts_with('`') {
            return one_line(literal);
        }
        let (mut value, mut rest) = (String::new(), literal);
        loop {
            let (raw, after) = rest.strip_prefix('`')?.split_once('`')?;
            value += raw;
            if after.is_empty() {
                return Some(value);
            }
            value.push('`');
            rest = after.strip_prefix(" + \"`\" + ")?;
        }
    });
}

pub fn in_dotnet(text: &str) {
    assert_reads_back(text, &dotnet::readable_string(text), one_line);
    assert_reads_back(text, &dotnet::text(text), |literal| {
        let Some(verbatim) = literal.strip_prefix("@\"") else { return one_line(literal) };
        let parts: Vec<_> = verbatim.strip_suffix('"')?.split("\"\"").collect();
        parts.iter().all(|part| !part.contains('"')).then(|| parts.join("\""))
    });
}

pub fn in_java(text: &str) {
    let read = |literal: &str| {
        let source = literals::java_source(literal).filter(|_| literal.is_ascii())?;
        let Some(block) = source.strip_prefix("\"\"\"\n") else { return one_line(&source) };
        // javac removes the margin, and the spaces at the end of each line, before it reads the escapes.
        let lines = block.split('\n').map(|line| line.strip_prefix(MARGIN).unwrap_or(line).trim_end_matches(' '));
        whole(&lines.collect::<Vec<_>>().join("\n"), "\"\"\"")
    };
    assert_reads_back(text, &java::readable_string(text), read);
    // A longer text is several such literals.
    let piece = &text[..text.floor_char_boundary(30_000)];
    assert_reads_back(piece, &java::text(piece, MARGIN), read);
}

fn assert_reads_back(text: &str, literal: &str, read: impl Fn(&str) -> Option<String>) {
    assert_eq!(read(literal).as_deref(), Some(text), "{literal}");
    assert!(!literal.contains(|c| !matches!(c, '\n' | '\t') && crate::escaping::is_hidden(c)), "{literal:?}");
}

/// The value of a literal in either kind of quote that has no line break.
fn one_line(literal: &str) -> Option<String> {
    let (quote, rest) = literal.split_at_checked(1).filter(|(quote, _)| ["\"", "'"].contains(quote))?;
    whole(rest, quote).filter(|_| !literal.contains('\n'))
}

/// The value before `end`, if nothing follows that.
fn whole(source: &str, end: &str) -> Option<String> {
    literals::until(source, end).and_then(|(value, rest)| rest.is_empty().then_some(value))
}

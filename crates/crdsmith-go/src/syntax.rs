//! The only places where text from a CRD becomes Go, and the layout that `gofmt` expects.

use std::borrow::Cow;
use std::fmt::{Arguments, Write};

use crdsmith_emit::{Code, MARK, comment};

/// A new file, up to where its package clause or the comment on that goes.
pub(crate) fn file() -> Code {
    let mut code = Code::new("\t");
    code.join(&["// ", MARK]);
    code.blank();
    code
}

/// A string literal, in ASCII and without a backquote, so that it can stand inside a raw one.
pub(crate) fn string(text: &str) -> String {
    let mut literal = String::with_capacity(text.len() + 2);
    literal.push('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => literal.extend(['\\', c]),
            ' '..='~' if c != '`' => literal.push(c),
            '\0'..='\u{FFFF}' => _ = write!(literal, "\\u{:04x}", u32::from(c)),
            _ => _ = write!(literal, "\\U{:08x}", u32::from(c)),
        }
    }
    literal.push('"');
    literal
}

pub(crate) fn strings<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    texts.into_iter().map(string).collect::<Vec<_>>().join(", ")
}

/// One line of a comment. A backslash keeps Go's tools from taking it for a build constraint.
fn comment_line(code: &mut Code, line: &str) {
    match line.trim_start() {
        "" => code.join(&["//"]),
        text if text.starts_with("+build") || text.starts_with("go:build") => code.join(&["// \\", text]),
        _ => code.join(&["// ", line]),
    }
}

/// A comment on a top-level declaration. `gofmt` rewrites those that hold indented lines, headings, definitions of
/// links or doubled quotes, so this one has plain paragraphs only.
pub(crate) fn doc(code: &mut Code, text: &str) {
    let lines: Vec<_> = comment::lines(text).collect();
    let mut paragraphs = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty()).enumerate().peekable();
    while let Some((index, paragraph)) = paragraphs.next() {
        if index > 0 {
            comment_line(code, "");
        }
        for line in paragraph {
            let mut line = without_doubled_quotes(line.trim_start());
            if line.starts_with('#') || (line.starts_with('[') && line.contains("]:")) {
                line.to_mut().insert(0, '\\');
            }
            if index > 0 && paragraph.len() == 1 && paragraphs.peek().is_some() && line.ends_with(char::is_alphanumeric)
            {
                line.to_mut().push('.');
            }
            comment_line(code, &line);
        }
    }
}

fn without_doubled_quotes(line: &str) -> Cow<'_, str> {
    if !line.contains("''") && !line.contains("``") {
        return line.into();
    }
    let mut chars: Vec<_> = line.replace("''", "\"\"").chars().collect();
    chars.dedup_by(|next, last| (*last, *next) == ('`', '`'));
    chars.into_iter().collect()
}

/// The first sentence of a description.
pub(crate) fn summary(description: &str) -> &str {
    let bytes = description.as_bytes();
    let ends_at = |at: usize| match bytes[at..] {
        [b'.', b' ' | b'\n', next, ..] => !next.is_ascii_lowercase() && !matches!(bytes[..at], [.., b'.', _]),
        [b'\n', b'\n', ..] => true,
        _ => false,
    };
    (0..bytes.len()).find(|&at| ends_at(at)).map_or(description, |at| &description[..=at])
}

/// A function that returns one expression.
pub(crate) fn function(code: &mut Code, signature: Arguments<'_>, result: Arguments<'_>) {
    code.line(format_args!("func {signature} {{\n\treturn {result}\n}}\n"));
}

/// A field of a struct.
pub(crate) struct Row<'r> {
    pub comment: &'r str,
    pub name: &'r str,
    /// The name of its type, in two parts.
    pub ty: [&'r str; 2],
    /// The key in its tag, as a literal.
    pub key: &'r str,
}

/// The fields of a struct. `gofmt` aligns those that no comment parts.
pub(crate) fn fields(code: &mut Code, rows: &[Row<'_>]) {
    let name_width = |row: &Row<'_>| row.name.chars().count();
    let type_width = |row: &Row<'_>| row.ty.iter().map(|part| part.chars().count()).sum::<usize>();
    for run in rows.chunk_by(|_, next| next.comment.is_empty()) {
        let names = run.iter().map(name_width).max().unwrap_or_default();
        let types = run.iter().map(type_width).max().unwrap_or_default();
        for row in run {
            if !row.comment.is_empty() {
                comment::lines(row.comment).for_each(|line| comment_line(code, &line));
            }
            code.line_with(|text| {
                text.push_str(row.name);
                pad(text, names - name_width(row));
                text.extend(row.ty);
                pad(text, types - type_width(row));
                text.extend(["`pulumi:", row.key, "`"]);
            });
        }
    }
}

/// Ends a column that is `missing` characters short.
pub(crate) fn pad(text: &mut String, missing: usize) {
    text.extend(std::iter::repeat_n(' ', missing + 1));
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_summary_ends_with_the_first_sentence_or_paragraph() {
        let cases = [
            ("One. Two.", "One."),
            ("A name, e.g. Größe, of\nsomething.\nMore.", "A name, e.g. Größe, of\nsomething."),
            ("Title\n\nText.", "Title\n"),
            ("See v1.2 etc. for more", "See v1.2 etc. for more"),
        ];
        for (description, summary) in cases {
            assert_eq!(super::summary(description), summary);
        }
    }
}

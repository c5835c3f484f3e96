//! The only places where text from a CRD or a manifest becomes Go, and the layout that `gofmt` expects.

use std::borrow::Cow;
use std::fmt::Arguments;

use crdsmith_emit::{Code, MARK, comment, escape};
use crdsmith_program::text::{is_multi_line, is_visible, needs_no_escape, quoted};

/// Starts a file with the line that marks it as generated.
pub(crate) fn file() -> Code {
    let mut code = Code::new("\t");
    code.join(&["// ", MARK]);
    code.blank();
    code
}

/// A string literal, in ASCII. A backquote is escaped too, so that the literal can stand inside a struct tag.
pub(crate) fn string(text: &str) -> String {
    escape::quoted(text, &['`'], escape::as_code_point)
}

/// String literals with commas between them.
pub(crate) fn strings<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    texts.into_iter().map(string).collect::<Vec<_>>().join(", ")
}

/// Prints one line of a comment. A line that Go's tools would take for a build constraint gets a leading backslash.
fn comment_line(code: &mut Code, line: &str) {
    match line.trim_start() {
        "" => code.join(&["//"]),
        text if text.starts_with("+build") || text.starts_with("go:build") => code.join(&["// \\", text]),
        _ => code.join(&["// ", line]),
    }
}

/// Prints the comment on a top-level declaration, as plain paragraphs. `gofmt` would rewrite a comment that has
/// indented lines, headings, link definitions or doubled quotes.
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
            // `gofmt` takes a lone line between two paragraphs for a heading, unless the line ends in punctuation.
            let stands_alone = index > 0 && paragraph.len() == 1 && paragraphs.peek().is_some();
            if stands_alone && line.ends_with(char::is_alphanumeric) {
                line.to_mut().push('.');
            }
            comment_line(code, &line);
        }
    }
}

/// `gofmt` turns two apostrophes or two backquotes into a curly quote.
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
    // A full stop ends no sentence before a lowercase letter, or in an abbreviation such as `e.g.`.
    let ends_at = |at: usize| match bytes[at..] {
        [b'.', b' ' | b'\n', next, ..] => !next.is_ascii_lowercase() && !matches!(bytes[..at], [.., b'.', _]),
        [b'\n', b'\n', ..] => true,
        _ => false,
    };
    (0..bytes.len()).find(|&at| ends_at(at)).map_or(description, |at| &description[..=at])
}

/// Prints a function that returns one expression.
pub(crate) fn function(code: &mut Code, signature: Arguments<'_>, result: Arguments<'_>) {
    code.line(format_args!("func {signature} {{\n\treturn {result}\n}}\n"));
}

/// The line of one field in a struct, with the comment above that line.
pub(crate) struct FieldLine<'r> {
    pub comment: &'r str,
    pub name: &'r str,
    /// The field's type, as two parts to concatenate.
    pub ty: [&'r str; 2],
    /// The key for the field's tag, as a string literal.
    pub key: &'r str,
}

/// Prints the fields of a struct. Like `gofmt`, this aligns each run of fields that has no comment inside it.
pub(crate) fn fields(code: &mut Code, lines: &[FieldLine<'_>]) {
    let name_width = |field: &FieldLine<'_>| field.name.chars().count();
    let type_width = |field: &FieldLine<'_>| field.ty.iter().map(|part| part.chars().count()).sum::<usize>();
    for run in lines.chunk_by(|_, next| next.comment.is_empty()) {
        let widest_name = run.iter().map(name_width).max().unwrap_or_default();
        let widest_type = run.iter().map(type_width).max().unwrap_or_default();
        for field in run {
            if !field.comment.is_empty() {
                comment::lines(field.comment).for_each(|line| comment_line(code, &line));
            }
            code.line_with(|text| {
                text.push_str(field.name);
                end_column(text, widest_name - name_width(field));
                text.extend(field.ty);
                end_column(text, widest_type - type_width(field));
                text.extend(["`pulumi:", field.key, "`"]);
            });
        }
    }
}

/// Appends the spaces that lead to the next column, after text that is `missing` characters narrower than its column.
pub(crate) fn end_column(text: &mut String, missing: usize) {
    text.extend(std::iter::repeat_n(' ', missing + 1));
}

/// A string literal for a program that people will edit, in which letters beyond ASCII stay as they are.
pub(crate) fn readable_string(text: &str) -> String {
    quoted(text, '"', is_visible, escape::as_code_point)
}

/// A manifest's value: a raw string if it has several lines. A raw string cannot hold a backquote, so that is added.
pub(crate) fn text(text: &str) -> String {
    if !is_multi_line(text) || !needs_no_escape(text) {
        return readable_string(text);
    }
    format!("`{}`", text.replace('`', "` + \"`\" + `"))
}

/// The `key: value` items of a composite literal that has each on its own line, with the values aligned as by `gofmt`.
///
/// A section of aligned values ends at a value of several lines, and at a key of a very different length.
pub(crate) fn aligned_pairs(pairs: &[(String, String)]) -> Vec<String> {
    const SHORT_KEY: usize = 40;
    const LARGEST_RATIO: f64 = 2.5;
    let is_one_line = |(_, value): &(String, String)| !value.contains('\n');
    let continues = |section: &[&(String, String)], pair: &(String, String)| {
        let Some(last) = section.last().filter(|last| is_one_line(last) && is_one_line(pair)) else { return false };
        let mean_logarithm =
            || section.iter().map(|(key, _)| (key.len() as f64).ln()).sum::<f64>() / section.len() as f64;
        let is_similar = |ratio: f64| LARGEST_RATIO * ratio > 1.0 && ratio < LARGEST_RATIO;
        last.0.len().max(pair.0.len()) <= SHORT_KEY || is_similar(pair.0.len() as f64 / mean_logarithm().exp())
    };
    let mut sections: Vec<Vec<&(String, String)>> = Vec::new();
    for pair in pairs {
        match sections.last_mut() {
            Some(section) if continues(section, pair) => section.push(pair),
            _ => sections.push(vec![pair]),
        }
    }

    let mut items = Vec::new();
    for section in sections {
        let widest = section.iter().map(|(key, _)| key.chars().count()).max().unwrap_or_default();
        for (key, value) in section {
            let mut item = format!("{key}:");
            end_column(&mut item, widest - key.chars().count());
            items.push(item + value);
        }
    }
    items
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

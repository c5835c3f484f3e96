//! What the five languages' literals for a manifest's text have in common.
//!
//! Unlike the strings of an SDK, these keep letters such as `ö` readable. What an editor would hide is escaped.

/// Writes one character as an escape.
pub type Escape = fn(&mut String, char);

/// Whether the text reads better as a multi-line string. A line break at the end does not count.
pub fn is_multi_line(text: &str) -> bool {
    text.trim_end_matches('\n').contains('\n')
}

/// Whether a reader sees the character for what it is: printable ASCII, a letter, a digit, or a common symbol.
pub fn is_visible(c: char) -> bool {
    let is_blank_letter = matches!(c, '\u{115F}' | '\u{1160}' | '\u{3164}' | '\u{FFA0}');
    (c.is_alphanumeric() && !is_blank_letter)
        || matches!(c, ' '..='~' | '¡'..='¬' | '®'..='ÿ' | '‐'..='‧' | '₠'..='₿' | '←'..='➿' | '、'..='〿' | '🌀'..='🫿')
}

/// Whether the text can stand in a literal that has no escapes.
pub fn needs_no_escape(text: &str) -> bool {
    text.chars().all(|c| matches!(c, '\n' | '\t') || is_visible(c))
}

/// A literal on one line. `is_plain` says which characters stand as they are.
pub fn quoted(text: &str, quote: char, is_plain: fn(char) -> bool, escape: Escape) -> String {
    let mut literal = String::from(quote);
    for c in text.chars() {
        if c == quote {
            literal.push('\\');
        }
        push_character(&mut literal, c, is_plain, escape);
    }
    literal.push(quote);
    literal
}

/// The lines of a multi-line literal that has escapes. `needs_backslash` is given a character and the next character,
/// and says whether the first could help to end the literal.
///
/// A space at the end of a line is escaped, since editors remove such spaces.
pub fn lines(
    text: &str,
    needs_backslash: fn(char, Option<char>) -> bool,
    is_plain: fn(char) -> bool,
    escape: Escape,
) -> Vec<String> {
    let escape_line = |line: &str| {
        let (mut escaped, mut characters) = (String::new(), line.chars().peekable());
        while let Some(c) = characters.next() {
            match (c, characters.peek().copied()) {
                (' ', None) => escape(&mut escaped, c),
                (_, next) if needs_backslash(c, next) => escaped.extend(['\\', c]),
                _ => push_character(&mut escaped, c, is_plain, escape),
            }
        }
        escaped
    };
    text.split('\n').map(escape_line).collect()
}

fn push_character(literal: &mut String, c: char, is_plain: fn(char) -> bool, escape: Escape) {
    match c {
        '\\' => literal.push_str("\\\\"),
        '\n' => literal.push_str("\\n"),
        '\r' => literal.push_str("\\r"),
        '\t' => literal.push_str("\\t"),
        _ if is_plain(c) => literal.push(c),
        _ => escape(literal, c),
    }
}

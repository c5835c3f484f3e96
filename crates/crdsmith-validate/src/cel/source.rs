//! Respells the text of an expression where the `cel` crate's parser would misread it.
//!
//! That parser takes `!!x` as `!x`, keeps the backslash of `"\'"`, and drops quotes within a triple-quoted string.

/// Gives the same expression without comments or double negations, and with each string in plain double quotes.
pub(super) fn respell(text: &str) -> String {
    let (mut output, mut rest) = (String::new(), text);
    while let Some(character) = rest.chars().next() {
        if rest.starts_with("//") {
            rest = rest.trim_start_matches(|c| c != '\n');
        } else if character == '\'' || character == '"' {
            let is_raw = output.ends_with(['r', 'R']);
            let Some((content, after)) = string_literal(rest, is_raw) else { return output + rest };
            if is_raw {
                output.pop();
            }
            output.push_str(&format!("\"{content}\""));
            rest = after;
        } else if let Some(after) = rest.strip_prefix("!!") {
            rest = after;
        } else {
            output.push(character);
            rest = &rest[character.len_utf8()..];
        }
    }
    output
}

/// The content of the string at the start of `text`, escaped for double quotes, and the text after the string.
fn string_literal(text: &str, is_raw: bool) -> Option<(String, &str)> {
    let quote = ["'''", "\"\"\"", "'", "\""].into_iter().find(|quote| text.starts_with(quote))?;
    let mut characters = text[quote.len()..].chars();
    let mut content = String::new();
    while !characters.as_str().starts_with(quote) {
        match characters.next()? {
            '\\' if is_raw => content.push_str(r"\\"),
            '\\' => match characters.next()? {
                '\'' => content.push('\''),
                '"' => content.push_str(r"\x22"),
                escaped => content.extend(['\\', escaped]),
            },
            '"' => content.push_str(r"\x22"),
            '\n' | '\r' if quote.len() == 1 => return None,
            '\n' => content.push_str(r"\n"),
            '\r' => content.push_str(r"\r"),
            other => content.push(other),
        }
    }
    Some((content, &characters.as_str()[quote.len()..]))
}

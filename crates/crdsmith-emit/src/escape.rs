//! The escaping that the string literals of all five languages have in common.

use std::fmt::Write;

/// Appends `text` as the inside of a double-quoted literal, in ASCII.
///
/// A quote or a backslash gets a backslash. `escape` writes each character that is not printable ASCII, and each
/// that is in `also`.
pub fn push_escaped(code: &mut String, text: &str, also: &[char], escape: impl Fn(&mut String, char)) {
    for character in text.chars() {
        match character {
            '"' | '\\' => code.extend(['\\', character]),
            ' '..='~' if !also.contains(&character) => code.push(character),
            _ => escape(code, character),
        }
    }
}

/// [`push_escaped`], between double quotes.
pub fn quoted(text: &str, also: &[char], escape: impl Fn(&mut String, char)) -> String {
    let mut literal = String::with_capacity(text.len() + 2);
    literal.push('"');
    push_escaped(&mut literal, text, also, escape);
    literal.push('"');
    literal
}

/// Writes `\u00e9`, or a surrogate pair such as `\ud83d\ude00`.
pub fn as_utf16(code: &mut String, character: char) {
    for unit in character.encode_utf16(&mut [0; 2]) {
        // Writing to a String cannot fail.
        _ = write!(code, "\\u{unit:04x}");
    }
}

/// Writes `\u00e9`, or `\U0001f600` for a character beyond 16 bits.
pub fn as_code_point(code: &mut String, character: char) {
    if character.len_utf16() == 1 {
        as_utf16(code, character);
    } else {
        _ = write!(code, "\\U{:08x}", u32::from(character));
    }
}

//! Writes YAML that means the same in versions 1.1 and 1.2. serde_yaml leaves the string `on` unquoted, which kubectl
//! then reads as `true`.

use std::fmt::Write;

use serde_json::{Map, Value};

use super::scalar;

/// YAML allows a key without a `?` before it up to 1024 characters.
const MAX_IMPLICIT_KEY_BYTES: usize = 1000;

/// The value as one YAML document in kubectl's layout, without a `---`. It holds no control character but line feeds.
pub fn to_yaml(value: &Value) -> String {
    let mut yaml = String::new();
    push_value(&mut yaml, value, 0);
    yaml
}

/// Writes a value from the end of the text on, and ends its last line. Its later lines are indented by `indent`.
fn push_value(yaml: &mut String, value: &Value, indent: usize) {
    match value {
        Value::Object(entries) if !entries.is_empty() => push_mapping(yaml, entries, indent),
        Value::Array(items) if !items.is_empty() => {
            for item in items {
                push_indent(yaml, indent);
                yaml.push_str("- ");
                push_value(yaml, item, indent + 2);
            }
        }
        Value::String(text) if indent > 0 && fits_block(text) => push_block(yaml, text, indent),
        Value::String(text) => yaml.extend([inline(text).as_str(), "\n"]),
        // YAML 1.1 needs a dot in a number that has an exponent.
        Value::Number(number) if !number.to_string().contains('.') => {
            yaml.extend([number.to_string().replace('e', ".0e").as_str(), "\n"]);
        }
        other => yaml.extend([other.to_string().as_str(), "\n"]),
    }
}

fn push_mapping(yaml: &mut String, entries: &Map<String, Value>, indent: usize) {
    for (key, value) in entries {
        push_indent(yaml, indent);
        let key = inline(key);
        if key.len() > MAX_IMPLICIT_KEY_BYTES {
            yaml.extend(["? ", key.as_str(), "\n"]);
            push_indent(yaml, indent);
        } else {
            yaml.push_str(&key);
        }
        let (separator, value_indent) = match value {
            Value::Object(entries) if !entries.is_empty() => (":\n", indent + 2),
            Value::Array(items) if !items.is_empty() => (":\n", indent),
            _ => (": ", indent + 2),
        };
        yaml.push_str(separator);
        push_value(yaml, value, value_indent);
    }
}

/// Indents a new line. After the dash of a list's item, the line has begun already.
fn push_indent(yaml: &mut String, indent: usize) {
    if yaml.ends_with('\n') {
        yaml.extend(std::iter::repeat_n(' ', indent));
    }
}

/// Whether the text has several lines, and a literal block keeps them exactly.
fn fits_block(text: &str) -> bool {
    text.contains('\n')
        && !text.starts_with([' ', '\n'])
        && !text.ends_with("\n\n")
        && text.split('\n').all(|line| !line.ends_with(' ') && !line.contains(needs_escape))
}

fn push_block(yaml: &mut String, text: &str, indent: usize) {
    yaml.push_str(if text.ends_with('\n') { "|\n" } else { "|-\n" });
    for line in text.lines() {
        if !line.is_empty() {
            push_indent(yaml, indent);
        }
        yaml.extend([line, "\n"]);
    }
}

/// A string on one line, in quotes unless it needs none.
fn inline(text: &str) -> String {
    let is_plain = text.starts_with(|first: char| first.is_ascii_alphabetic())
        && !text.ends_with([' ', ':'])
        && !text.contains(": ")
        && !text.contains(" #")
        && !text.contains(needs_escape)
        && scalar::resolve(text).is_none();
    if is_plain {
        return text.to_owned();
    }
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '\n' => quoted.push_str("\\n"),
            '\t' => quoted.push_str("\\t"),
            // Writing to a String cannot fail.
            _ if needs_escape(character) => _ = write!(quoted, "\\u{:04x}", u32::from(character)),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

/// Whether YAML forbids the character or takes it for a line break, or a terminal would act on it.
fn needs_escape(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

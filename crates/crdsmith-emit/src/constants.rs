//! Names the values of an enum.

use std::borrow::Cow;

use crdsmith_model::Literal;
use crdsmith_model::naming::{is_letter_or_digit, shortened};

use crate::{Fallback, Scope};

const LONGEST_NAME: usize = 100;

/// Characters that only separate words. A constant's name leaves them out unless two names would then clash.
const SEPARATORS: &str = " -_./:";

/// A distinct name for each value, in their order. None starts with a digit, an underscore or a lowercase letter.
///
/// The names depend on the set of values alone. If several values wish for one name, the value that equals the
/// name gets it: `Always` before `always`.
pub fn constant_names(values: &[Literal], reserved: &[&str]) -> Vec<String> {
    let texts: Vec<_> = values.iter().map(text).collect();
    let wishes: Vec<Cow<'_, str>> = texts.iter().map(|text| spelled(text, false).into()).collect();
    let rank = |index: usize| {
        let text = texts[index];
        (text != wishes[index], text.is_empty() || !text.chars().all(is_letter_or_digit), text)
    };
    let fallback = |index: usize| {
        let in_full = spelled(texts[index], true);
        let second = if in_full == wishes[index] { in_full + "_" } else { in_full };
        Fallback { second, identity: texts[index].into() }
    };
    Scope::new(reserved).settle_ranked(&wishes, rank, fallback).into_iter().map(Cow::into_owned).collect()
}

fn text(value: &Literal) -> &str {
    match value {
        Literal::Boolean(true) => "true",
        Literal::Boolean(false) => "false",
        Literal::Number(text) | Literal::Text(text) => text,
    }
}

/// A value as a constant's name. `read-only` gives `ReadOnly`, or with `in_full`, `ReadDashOnly`.
fn spelled(text: &str, in_full: bool) -> String {
    let in_full = in_full || text.chars().all(|c| SEPARATORS.contains(c));
    let (mut name, mut starts_word) = (String::with_capacity(text.len()), true);
    for (at, c) in text.char_indices() {
        if is_letter_or_digit(c) {
            if c.is_ascii_digit() && name.is_empty() {
                name.push_str("Value");
            } else if c.is_ascii_digit() && starts_word && name.ends_with(|last: char| last.is_ascii_digit()) {
                name.push('_');
            }
            if starts_word { name.extend(c.to_uppercase()) } else { name.push(c) }
        } else if (at, c) == (0, '-') && text[1..].starts_with(|next: char| next.is_ascii_digit()) {
            name.push_str("Minus");
        } else if in_full || !SEPARATORS.contains(c) {
            push_symbol(&mut name, c);
        }
        starts_word = !is_letter_or_digit(c);
    }
    if name.is_empty() { "Empty".into() } else { shortened(name, LONGEST_NAME) }
}

#[rustfmt::skip]
fn push_symbol(name: &mut String, symbol: char) {
    name.push_str(match symbol {
        ' ' => "Space", '!' => "Not", '"' => "Quote", '#' => "Hash", '$' => "Dollar", '%' => "Percent", '&' => "And",
        '\'' => "Apostrophe", '(' => "OpenParen", ')' => "CloseParen", '*' => "Star", '+' => "Plus", ',' => "Comma",
        '-' => "Dash", '.' => "Dot", '/' => "Slash", ':' => "Colon", ';' => "Semicolon", '<' => "Less", '=' => "Equal",
        '>' => "Greater", '?' => "Question", '@' => "At", '[' => "OpenBracket", '\\' => "Backslash",
        ']' => "CloseBracket", '^' => "Caret", '_' => "Underscore", '`' => "Backquote", '{' => "OpenBrace", '|' => "Or",
        '}' => "CloseBrace", '~' => "Tilde",
        _ => return name.push_str(&format!("U{:04X}", u32::from(symbol))),
    });
}

//! What comments say, as plain text. Each language escapes it for its own comment syntax.

use std::borrow::Cow;

use crdsmith_model::{Doc, Fact, Keyword, Literal, NamedType, Resource, Role};

/// What is added to the comment on an integer that a language holds in a double.
pub const WHOLE_DOUBLE: &str = "A whole number, which a double holds exactly up to 2^53.";

/// The comment on a field: its description, then a paragraph of what the API server enforces.
pub fn of_field<'a>(doc: &Doc<'a>) -> Cow<'a, str> {
    let mut rules = String::new();
    if doc.required {
        // A Patch shares this comment, and may leave anything out.
        rules.push_str(" Required in a complete object.");
    }
    push_facts(&mut rules, doc.facts);
    push_rule_messages(&mut rules, doc.rule_messages);
    if !doc.element_facts.is_empty() || !doc.element_rule_messages.is_empty() {
        rules.push_str(" For each element:");
        push_facts(&mut rules, doc.element_facts);
        push_rule_messages(&mut rules, doc.element_rule_messages);
    }
    match (doc.description, rules.trim_start()) {
        (description, "") => description.into(),
        ("", rules) => rules.to_owned().into(),
        (description, rules) => [description, "\n\n", rules].concat().into(),
    }
}

/// The comment on a resource whose body has this description.
pub fn of_resource(resource: &Resource<'_>, description: &str) -> String {
    let (kind, api_version) = (&resource.gvk.kind, &resource.api_version);
    let with_rules = |description: &str| {
        of_field(&Doc { description, rule_messages: resource.rule_messages, ..Doc::default() }).into_owned()
    };
    match resource.role {
        Role::Plain if description.is_empty() => with_rules(&format!("The Kind {kind} of {api_version}.")),
        Role::Plain => with_rules(description),
        Role::List => format!("A list of {kind} objects."),
        Role::Patch => format!(
            "Sets fields of an existing {kind} by server-side apply, and needs its `metadata.name`.\n\
             Deleting this resource gives up those fields and leaves the object."
        ),
    }
}

/// The comment on an enum.
pub fn of_enum<'a>(named: &NamedType<'a>) -> Cow<'a, str> {
    match named.description {
        "" => format!("The values that a property of {} can have.", named.gvk.kind).into(),
        description => description.into(),
    }
}

/// The comment on one of an enum's values.
pub fn of_constant(value: &Literal) -> String {
    match value {
        Literal::Boolean(value) => format!("The value {value}."),
        Literal::Number(digits) => format!("The number {digits}."),
        Literal::Text(text) => format!("The string \"{text}\"."),
    }
}

/// Splits a comment at everything that some compiler takes for the end of a line. Other control characters, and
/// those that reorder text on screen, become spaces.
pub fn lines(text: &str) -> impl Iterator<Item = Cow<'_, str>> {
    // `fold` with `&` has no early exit, which lets the compiler check many bytes at once.
    let is_plain = text.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~' | b'\n'));
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let (line, after) = if is_plain { split_plain_line(rest?) } else { split_any_line(rest?) };
        rest = after;
        Some(line)
    })
}

/// The first line of printable ASCII, and the text after its line break if it has one.
fn split_plain_line(text: &str) -> (Cow<'_, str>, Option<&str>) {
    match memchr::memchr(b'\n', text.as_bytes()) {
        Some(end) => (text[..end].trim_ascii_end().into(), Some(&text[end + 1..])),
        None => (text.trim_ascii_end().into(), None),
    }
}

/// The first line of any text, cleaned, and the text after its line break. A final `\n` starts no further line.
fn split_any_line(text: &str) -> (Cow<'_, str>, Option<&str>) {
    let (line, rest) = match text.match_indices(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']).next() {
        Some((at, found)) => {
            let line_break = if text[at..].starts_with("\r\n") { "\r\n" } else { found };
            let rest = &text[at + line_break.len()..];
            let is_last = rest.is_empty() && line_break.ends_with('\n');
            (&text[..at], (!is_last).then_some(rest))
        }
        None => (text, None),
    };
    (line.replace('\t', "    ").replace(is_invisible, " ").trim_end().to_owned().into(), rest)
}

fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
        || matches!(c, '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}')
}

fn push_rule_messages(text: &mut String, messages: &[Box<str>]) {
    for message in messages {
        text.extend([" Rule: ", message, if message.ends_with(['.', '!', '?']) { "" } else { "." }]);
    }
}

fn push_facts(text: &mut String, facts: &[Fact]) {
    let is_true = |keyword| facts.iter().any(|fact| fact.keyword == keyword && &*fact.json == "true");
    for Fact { keyword, json } in facts {
        let label = match keyword {
            Keyword::Default => "Server default",
            Keyword::Enum => "One of",
            Keyword::Format => "Format",
            Keyword::Pattern => "Pattern",
            Keyword::Minimum if is_true(Keyword::ExclusiveMinimum) => "More than",
            Keyword::Minimum => "Minimum",
            Keyword::Maximum if is_true(Keyword::ExclusiveMaximum) => "Less than",
            Keyword::Maximum => "Maximum",
            Keyword::ExclusiveMinimum | Keyword::ExclusiveMaximum if matches!(&**json, "true" | "false") => continue,
            Keyword::ExclusiveMinimum => "More than",
            Keyword::ExclusiveMaximum => "Less than",
            Keyword::MultipleOf => "Multiple of",
            Keyword::MinLength => "Minimum length",
            Keyword::MaxLength => "Maximum length",
            Keyword::MinItems => "Minimum items",
            Keyword::MaxItems => "Maximum items",
            Keyword::MinProperties => "Minimum keys",
            Keyword::MaxProperties => "Maximum keys",
        };
        let value = match keyword {
            Keyword::Enum => json.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(json),
            Keyword::Format => json.trim_matches('"'),
            _ => json,
        };
        text.extend([" ", label, ": ", value, "."]);
    }
}

//! Each language's escaping: a string keeps its value, and a comment ends where it should and nowhere else.
//!
//! The functions are private to their crates, so the modules here are links to their files. Unlike `#[path]`, a link
//! survives `cargo package`.

#[expect(dead_code)]
pub(crate) mod dotnet;
#[expect(dead_code)]
pub(crate) mod go;
#[expect(dead_code)]
pub(crate) mod java;
#[expect(dead_code)]
pub(crate) mod nodejs;
#[expect(dead_code)]
pub(crate) mod python;

use crdsmith_emit::Code;

use crate::literals;

pub fn nodejs(text: &str) {
    assert_is_json_for(&nodejs::string(text), text);
    let key = nodejs::key(text);
    assert!(key == nodejs::string(text) || (key == text && is_identifier(text)), "{key}");
    for (description, deprecation) in [(text, None), (text, Some(text)), ("", Some(text))] {
        let comment = printed(|code| nodejs::doc(code, description, deprecation));
        assert!(comment.is_empty() || is_one_block(&comment), "{comment}");
        let tags = [" @", "*@"].map(|start| comment.matches(start).count());
        assert_eq!(tags, [deprecation.iter().count(), 0], "{comment}");
    }
}

pub fn python(text: &str) {
    assert_eq!(literals::value(&python::string(text)).as_deref(), Some(text));
    let comment = printed(|code| python::doc(code, text));
    let read = comment.strip_prefix("\"\"\"").and_then(|rest| literals::until(rest, "\"\"\""));
    let marks = |text: &str| text.matches(['"', '\\']).collect::<String>();
    assert!(
        text.is_empty() || read.is_some_and(|(value, rest)| rest == "\n" && marks(&value) == marks(text)),
        "{comment}"
    );
}

pub fn go(text: &str) {
    let literal = go::string(text);
    assert!(literals::value(&literal).as_deref() == Some(text) && !literal.contains('`'), "{literal}");
    let row = go::FieldLine { comment: go::summary(text), name: "Field", ty: ["*", "int"], key: "key" };
    let comments = printed(|code| {
        go::doc(code, text);
        go::fields(code, &[row]);
    });
    for line in comments.lines().rev().skip(1) {
        let words = line.strip_prefix("// ").or((line == "//").then_some(""));
        assert!(words.is_some_and(|it| !["+build", "go:build"].iter().any(|tag| it.trim().starts_with(tag))), "{line}");
    }
}

pub fn dotnet(text: &str) {
    assert_is_json_for(&dotnet::Literal(text).to_string(), text);
    let comment = printed(|code| dotnet::summary(code, text));
    assert!(comment.lines().all(|line| line.starts_with("/// ")), "{comment}");
    let markup = ["<summary>", "</summary>", "<para/>", "&amp;", "&lt;", "&gt;"];
    let bare = markup.iter().fold(comment.clone(), |text, markup| text.replace(markup, " "));
    assert!(!bare.contains(['<', '>', '&']) && comment.matches("summary>").count() == 2, "{comment}");
}

pub fn java(text: &str) {
    let inside = literals::java_source(&java::escaped(text.into())).filter(|it| !it.contains(['\n', '\r']));
    let value = inside.and_then(|it| literals::until(&(it + "\""), "\"").map(|(value, rest)| value + rest));
    assert_eq!(value.as_deref(), Some(text));
    assert!(is_identifier(&java::identifier(text)), "{text}");
    let javadoc = java::Javadoc::new(text);
    for tags in [&[][..], &[&*javadoc.tagged("@return")]] {
        let comment = printed(|code| javadoc.print(code, tags));
        assert!(comment.is_ascii() && literals::java_source(&comment).is_some_and(|it| is_one_block(&it)), "{comment}");
        assert!(comment.matches('@').count() == tags.len() && !comment.replace("<p>", "").contains('<'), "{comment}");
    }
}

pub fn terminal(text: &str) {
    let shown = crdsmith_diagnostic::Printable(text).to_string();
    assert!(shown.len() < 9000 && !shown.contains(|c: char| c.is_control() || reorders(c)), "{shown:?}");
}

/// The lines that are written, in which only a line feed may end a line.
fn printed(write: impl FnOnce(&mut Code)) -> String {
    let mut code = Code::new("");
    write(&mut code);
    let text = code.finish();
    assert!(!text.contains(|c| c != '\n' && is_hidden(c)), "{text:?}");
    text
}

pub fn is_hidden(c: char) -> bool {
    c.is_control() || reorders(c) || matches!(c, '\u{2028}' | '\u{2029}' | '\u{FEFF}')
}

fn reorders(c: char) -> bool {
    matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// A JSON string in ASCII means the same in TypeScript and C#.
fn assert_is_json_for(literal: &str, text: &str) {
    assert!(literal.is_ascii() && serde_json::from_str::<String>(literal).is_ok_and(|it| it == text), "{literal}");
}

fn is_one_block(comment: &str) -> bool {
    comment.starts_with("/**") && comment[2..].split_once("*/").is_some_and(|(_, rest)| rest == "\n")
}

fn is_identifier(name: &str) -> bool {
    let is_part = |c: char| c.is_alphanumeric() || matches!(c, '_' | '$');
    name.starts_with(|first: char| !first.is_ascii_digit()) && name.chars().all(is_part)
}

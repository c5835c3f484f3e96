//! A document as Kubernetes sees it: JSON values whose strings borrow from the source where they can.

use std::borrow::Cow;
use std::fmt;

use serde_json::Number;

#[derive(Debug)]
pub(crate) enum Node<'a> {
    Null,
    Bool(bool),
    Number(Number),
    Text(Cow<'a, str>),
    List(Vec<Node<'a>>),
    /// Sorted by key. A repeated key is kept, since it is a fault only inside a CRD.
    Map(Vec<Entry<'a>>),
}

#[derive(Debug)]
pub(crate) struct Entry<'a> {
    pub key: Cow<'a, str>,
    pub value: Node<'a>,
}

impl<'a> Node<'a> {
    pub fn entries(&self) -> &[Entry<'a>] {
        if let Self::Map(entries) = self { entries } else { &[] }
    }

    /// The entry for a key, unless its value is null, which Kubernetes takes as unset.
    pub fn entry(&self, key: &str) -> Option<&Entry<'a>> {
        self.entries().iter().find(|entry| entry.key == key && !matches!(entry.value, Self::Null))
    }

    pub fn text_at(&self, key: &str) -> Option<&str> {
        self.entry(key)?.value.as_text()
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// What sort of value this is, for a message.
    pub fn sort(&self) -> &'static str {
        match self {
            Self::Null => "empty",
            Self::Bool(_) => "a boolean",
            Self::Number(_) => "a number",
            Self::Text(_) => "a string",
            Self::List(_) => "a list",
            Self::Map(_) => "a mapping",
        }
    }
}

/// The first key that stands twice among sorted entries: its first and second use.
pub(crate) fn repeated<'n, 'a>(entries: &'n [Entry<'a>]) -> Option<&'n [Entry<'a>; 2]> {
    entries.array_windows().find(|[first, second]| first.key == second.key)
}

/// One line of JSON, spaced for reading in a comment.
impl fmt::Display for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoted = |text: &str| serde_json::to_string(text).map_err(|_| fmt::Error);
        let separator = |index: usize| if index == 0 { "" } else { ", " };
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(value) => value.fmt(f),
            Self::Number(value) => value.fmt(f),
            Self::Text(text) => f.write_str(&quoted(text)?),
            Self::List(items) => {
                f.write_str("[")?;
                for (index, item) in items.iter().enumerate() {
                    write!(f, "{}{item}", separator(index))?;
                }
                f.write_str("]")
            }
            Self::Map(entries) => {
                f.write_str("{")?;
                for (index, Entry { key, value }) in entries.iter().enumerate() {
                    write!(f, "{}{}: {value}", separator(index), quoted(key)?)?;
                }
                f.write_str("}")
            }
        }
    }
}

//! A document as Kubernetes sees it: JSON values whose strings borrow from the source where they can.

use std::borrow::Cow;
use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::Number;

use super::{Position, Text};

#[derive(Clone, Debug)]
pub(crate) enum Node<'a> {
    Null,
    Bool(bool),
    Number(Number),
    Text(Cow<'a, str>),
    List(Box<[Node<'a>]>),
    /// Sorted by key, with each key once.
    Map(Box<[Entry<'a>]>),
}

/// A key of a mapping, and its value.
#[derive(Clone, Debug)]
pub(crate) struct Entry<'a> {
    pub key: Cow<'a, str>,
    pub value: Node<'a>,
    /// Where the key is written. For an entry that an alias brought, that is inside the anchored value.
    pub position: Position,
    /// Sorting a mapping's entries by this number gives the order in which they are written.
    pub order: u32,
}

impl<'a> Node<'a> {
    /// The entries of a mapping. Any other node has none.
    pub fn entries(&self) -> &[Entry<'a>] {
        if let Self::Map(entries) = self { entries } else { &[] }
    }

    /// The items of a list. Any other node has none.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// The entry for a key, unless its value is null, which Kubernetes takes as unset.
    pub fn entry(&self, key: &str) -> Option<&Entry<'a>> {
        self.entries().iter().find(|entry| entry.key == key && !matches!(entry.value, Self::Null))
    }

    /// The value for a key, or null.
    pub fn get(&self, key: &str) -> &Self {
        self.entry(key).map_or(&Node::Null, |entry| &entry.value)
    }

    pub fn text_at(&self, key: &str) -> Option<&str> {
        self.get(key).as_text()
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// Where a string or a mapping starts. The parser does not say where any other node does.
    pub fn position(&self, text: &Text<'_>) -> Position {
        match self {
            Self::Text(string) => text.position_of(string),
            _ => {
                self.entries().iter().min_by_key(|entry| entry.order).map_or(Position::UNKNOWN, |first| first.position)
            }
        }
    }

    /// The node's type, for a message.
    pub fn type_name(&self) -> &'static str {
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

impl Serialize for Node<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(value) => serializer.serialize_bool(*value),
            Self::Number(value) => value.serialize(serializer),
            Self::Text(text) => serializer.serialize_str(text),
            Self::List(items) => serializer.collect_seq(items),
            Self::Map(entries) => serializer.collect_map(entries.iter().map(|entry| (&entry.key, &entry.value))),
        }
    }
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
                for (index, Entry { key, value, .. }) in entries.iter().enumerate() {
                    write!(f, "{}{}: {value}", separator(index), quoted(key)?)?;
                }
                f.write_str("}")
            }
        }
    }
}

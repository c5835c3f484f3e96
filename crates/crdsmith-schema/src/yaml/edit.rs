//! Builds and changes nodes, for the readers that derive a CRD from another object.

use std::borrow::Cow;
use std::mem;

use serde_json::Value;

use super::{Entry, Node, Position};

impl<'a> Node<'a> {
    /// The node at a path of keys. A step that is missing, or is no mapping, becomes a mapping.
    pub fn at(&mut self, path: &[&str]) -> &mut Self {
        let Some((key, rest)) = path.split_first() else { return self };
        let find = |node: &Self| node.entries().binary_search_by(|entry| (*entry.key).cmp(key));
        let (Ok(index) | Err(index)) = find(self);
        if find(self).is_err() {
            self.extend([Entry::unwritten((*key).to_owned().into(), Node::Null)]);
        }
        self.entries_mut()[index].value.at(rest)
    }

    pub fn set(&mut self, path: &[&str], value: Self) {
        *self.at(path) = value;
    }

    /// Adds entries to a mapping. Each replaces any entry with the same key.
    pub fn extend(&mut self, added: impl IntoIterator<Item = Entry<'a>>) {
        let mut entries: Vec<_> = added.into_iter().collect();
        if let Self::Map(old) = self {
            entries.extend(mem::take(old));
        }
        entries.sort_by(|a, b| a.key.cmp(&b.key));
        entries.dedup_by(|old, added| old.key == added.key);
        *self = Self::Map(entries.into());
    }

    /// Copies those of the keys that another mapping sets, with their positions.
    pub fn copy_from(&mut self, other: &Self, keys: &[&str]) {
        self.extend(keys.iter().filter_map(|key| other.entry(key)).cloned());
    }

    /// Adds an item to a list. Any other node becomes a list.
    pub fn push(&mut self, item: Self) {
        let mut items = if let Self::List(items) = self { mem::take(items).into_vec() } else { Vec::new() };
        items.push(item);
        *self = Self::List(items.into());
    }

    /// The caller must leave the keys as they are.
    pub fn entries_mut(&mut self) -> &mut [Entry<'a>] {
        if let Self::Map(entries) = self { entries } else { &mut [] }
    }
}

impl<'a> Entry<'a> {
    /// An entry that is in no source.
    fn unwritten(key: Cow<'a, str>, value: Node<'a>) -> Self {
        Self { key, value, position: Position::UNKNOWN, order: u32::MAX }
    }
}

impl<'a> From<&'a str> for Node<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl From<Value> for Node<'_> {
    fn from(value: Value) -> Self {
        Self::from(&value)
    }
}

impl From<&Value> for Node<'_> {
    fn from(value: &Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(value) => Self::Bool(*value),
            Value::Number(number) => Self::Number(number.clone()),
            Value::String(text) => Self::Text(text.clone().into()),
            Value::Array(items) => Self::List(items.iter().map(Self::from).collect()),
            Value::Object(object) => {
                let mut map = Self::Null;
                map.extend(object.iter().map(|(key, value)| Entry::unwritten(key.clone().into(), value.into())));
                map
            }
        }
    }
}

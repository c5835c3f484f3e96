//! The serde visitor that builds a [`Node`].
//!
//! serde_yaml reads YAML 1.2 and Kubernetes reads YAML 1.1, so merge keys and plain scalars are settled here. Each node
//! is paid for from a budget, which bounds what aliases can expand to.

use std::borrow::Cow;
use std::{fmt, mem};

use serde::de::{self, DeserializeSeed, Deserializer, EnumAccess, IgnoredAny, MapAccess, SeqAccess, VariantAccess};

use super::{Entry, Node, RepeatedKey, Text, scalar};

/// What a node costs, beside the bytes of its text.
pub(super) const NODE_COST: usize = 8;
pub(super) const OVER_BUDGET: &str = "aliases expand to too much data";
/// The most repeated keys that are reported for one document.
const MAX_REPEATED_KEYS: usize = 20;

pub(super) struct Reader<'a> {
    text: &'a Text<'a>,
    budget: usize,
    keys_read: u32,
    repeated_keys: Vec<RepeatedKey>,
    /// The entries of all mappings that are still open. A finished mapping moves out in one allocation of its size.
    open_entries: Vec<Entry<'a>>,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a Text<'a>, budget: usize) -> Self {
        Self { text, budget, keys_read: 0, repeated_keys: Vec::new(), open_entries: Vec::new() }
    }

    /// What is left of the budget.
    pub fn budget(&self) -> usize {
        self.budget
    }

    /// The keys that were repeated since the last call.
    pub fn take_repeated_keys(&mut self) -> Vec<RepeatedKey> {
        mem::take(&mut self.repeated_keys)
    }

    fn note_repeated(&mut self, earlier: &Entry<'_>, later: &Entry<'_>) {
        let repeated = RepeatedKey::new(earlier, later);
        // Each alias of a mapping brings the same repeated key again.
        if self.repeated_keys.len() < MAX_REPEATED_KEYS && !self.repeated_keys.contains(&repeated) {
            self.repeated_keys.push(repeated);
        }
    }

    fn next_order(&mut self) -> u32 {
        self.keys_read = self.keys_read.saturating_add(1);
        self.keys_read
    }

    /// Adds the entries that the value of a `<<` key brings. In a list of mappings, an earlier mapping beats a later.
    fn merge<E: de::Error>(&mut self, value: Node<'a>, merged: &mut Vec<Entry<'a>>) -> Result<(), E> {
        match value {
            Node::Map(mut entries) => {
                entries.sort_by_key(|entry| entry.order);
                merged.extend(entries.into_iter().map(|entry| Entry { order: self.next_order(), ..entry }));
                Ok(())
            }
            Node::List(items) => items.into_iter().rev().try_for_each(|item| self.merge(item, merged)),
            other => Err(E::custom(format!("`<<` merges mappings, but this is {}", other.type_name()))),
        }
    }

    fn charge<E: de::Error>(&mut self, bytes: usize) -> Result<(), E> {
        self.budget = self.budget.checked_sub(NODE_COST + bytes).ok_or_else(|| E::custom(OVER_BUDGET))?;
        Ok(())
    }

    fn charged<E: de::Error>(&mut self, node: Node<'a>) -> Result<Node<'a>, E> {
        self.charge(node.as_text().map_or(0, str::len))?;
        Ok(node)
    }

    /// What a scalar stands for, if it is plain and is not a string.
    fn resolve(&self, scalar: &str) -> Option<Node<'static>> {
        scalar::resolve(scalar).filter(|_| self.text.is_plain_scalar(self.text.position_of(scalar)))
    }
}

impl<'a> DeserializeSeed<'a> for &mut Reader<'a> {
    type Value = Node<'a>;

    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<Node<'a>, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'a> de::Visitor<'a> for &mut Reader<'a> {
    type Value = Node<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Node<'a>, E> {
        self.charged(Node::Null)
    }

    fn visit_none<E: de::Error>(self) -> Result<Node<'a>, E> {
        self.visit_unit()
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Node<'a>, E> {
        self.charged(Node::Bool(value))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Node<'a>, E> {
        self.charged(Node::Number(value.into()))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Node<'a>, E> {
        self.charged(Node::Number(value.into()))
    }

    fn visit_i128<E: de::Error>(self, value: i128) -> Result<Node<'a>, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u128<E: de::Error>(self, value: u128) -> Result<Node<'a>, E> {
        self.visit_f64(value as f64)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Node<'a>, E> {
        self.charged(scalar::float(value))
    }

    fn visit_borrowed_str<E: de::Error>(self, value: &'a str) -> Result<Node<'a>, E> {
        let node = self.resolve(value).unwrap_or(Node::Text(Cow::Borrowed(value)));
        self.charged(node)
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<Node<'a>, E> {
        self.charged(Node::Text(Cow::Owned(value.to_owned())))
    }

    /// A value with a local tag, such as `!Ref name`, which Kubernetes reads as if it had no tag.
    fn visit_enum<A: EnumAccess<'a>>(self, tagged: A) -> Result<Node<'a>, A::Error> {
        tagged.variant::<IgnoredAny>()?.1.newtype_variant_seed(self)
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut seq: A) -> Result<Node<'a>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = seq.next_element_seed(&mut *self)? {
            items.push(item);
        }
        self.charged(Node::List(items.into()))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Node<'a>, A::Error> {
        let first_entry = self.open_entries.len();
        let mut merged = Vec::new();
        while let Some(written_key) = map.next_key_seed(KeyReader)? {
            self.charge(written_key.len())?;
            let (position, order) = (self.text.position_of(&written_key), self.next_order());
            let value = map.next_value_seed(&mut *self)?;
            if written_key == "<<" && self.text.is_plain_scalar(position) {
                self.merge(value, &mut merged)?;
            } else {
                let key = self.resolve(&written_key).map_or(written_key, |scalar| scalar.to_string().into());
                self.open_entries.push(Entry { key, value, position, order });
            }
        }
        let mut entries: Vec<_> = self.open_entries.drain(first_entry..).collect();
        keep_last_of_each_key(&mut entries, |earlier, later| self.note_repeated(earlier, later));
        if !merged.is_empty() {
            // For kubectl, a merge overwrites the keys above it, although the YAML specification says otherwise.
            entries.append(&mut merged);
            keep_last_of_each_key(&mut entries, |_, _| {});
        }
        self.charged(Node::Map(entries.into()))
    }
}

/// Sorts entries by key. Of those with the same key, only the entry that was written last stays.
fn keep_last_of_each_key<'a>(entries: &mut Vec<Entry<'a>>, mut on_repeat: impl FnMut(&Entry<'a>, &Entry<'a>)) {
    entries.sort_unstable_by(|a, b| a.key.cmp(&b.key).then(b.order.cmp(&a.order)));
    entries.dedup_by(|earlier, later| {
        let is_repeat = earlier.key == later.key;
        if is_repeat {
            on_repeat(earlier, later);
        }
        is_repeat
    });
}

/// Reads a key as it is written, so that a key such as `404` or `on` is borrowed from the text and has a position.
struct KeyReader;

impl<'a> DeserializeSeed<'a> for KeyReader {
    type Value = Cow<'a, str>;

    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<'a> de::Visitor<'a> for KeyReader {
    type Value = Cow<'a, str>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string as the key")
    }

    fn visit_borrowed_str<E: de::Error>(self, key: &'a str) -> Result<Self::Value, E> {
        Ok(Cow::Borrowed(key))
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<Self::Value, E> {
        Ok(Cow::Owned(key.to_owned()))
    }
}

//! The serde visitor that builds a [`Node`].
//!
//! serde_yaml reads YAML 1.2 and Kubernetes reads YAML 1.1, so merge keys and plain scalars are settled here. Each node
//! is paid for from a budget, which bounds what aliases can expand to.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, EnumAccess, IgnoredAny, MapAccess, SeqAccess, VariantAccess};

use super::{Entry, Node, Position, Text, scalar};

/// What a node costs, beside the bytes of its text.
pub(super) const NODE_COST: usize = 8;
pub(super) const OVER_BUDGET: &str = "aliases expand to too much data";

pub(super) struct Reader<'a> {
    text: &'a Text<'a>,
    budget: usize,
    keys_read: u32,
    /// The entries of all mappings that are still open. A finished mapping moves out in one allocation of its size.
    open_entries: Vec<Entry<'a>>,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a Text<'a>, budget: usize) -> Self {
        Self { text, budget, keys_read: 0, open_entries: Vec::new() }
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
            self.keys_read = self.keys_read.saturating_add(1);
            let (position, order) = (self.text.position_of(&written_key), self.keys_read);
            let value = map.next_value_seed(&mut *self)?;
            if is_merge_key(&written_key, position, self.text) {
                collect_merged(value, &mut merged)?;
            } else {
                let key = self.resolve(&written_key).map_or(written_key, |scalar| scalar.to_string().into());
                self.open_entries.push(Entry { key, value, position, order });
            }
        }
        let mut entries: Vec<_> = self.open_entries.drain(first_entry..).collect();
        let by_key = |a: &Entry<'_>, b: &Entry<'_>| a.key.cmp(&b.key);
        entries.sort_by(by_key);
        if !merged.is_empty() {
            // A mapping's own key beats a merged key, and an earlier merge beats a later merge.
            merged.sort_by(by_key);
            merged.dedup_by(|later, earlier| later.key == earlier.key);
            merged.retain(|candidate| entries.binary_search_by(|own| by_key(own, candidate)).is_err());
            entries.append(&mut merged);
            entries.sort_by(by_key);
        }
        self.charged(Node::Map(entries.into()))
    }
}

fn is_merge_key(key: &str, position: Position, text: &Text<'_>) -> bool {
    key == "<<" && text.is_plain_scalar(position)
}

fn collect_merged<'a, E: de::Error>(value: Node<'a>, merged: &mut Vec<Entry<'a>>) -> Result<(), E> {
    match value {
        Node::Map(entries) => {
            merged.extend(entries);
            Ok(())
        }
        Node::List(items) => items.into_iter().try_for_each(|item| collect_merged(item, merged)),
        other => Err(E::custom(format!("`<<` merges mappings, but this is {}", other.type_name()))),
    }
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

//! The serde visitor that builds a [`Node`].
//!
//! serde_yaml reads YAML 1.2 and Kubernetes reads YAML 1.1, so merge keys, the words for booleans and octal numbers
//! are settled here. Each node is paid for from a budget, which bounds what aliases can expand to.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, EnumAccess, IgnoredAny, MapAccess, SeqAccess, VariantAccess};
use serde_json::Number;

use crate::node::{Entry, Node};
use crate::problem::Text;

/// What a node costs, beside the bytes of its text.
pub(crate) const NODE_COST: usize = 8;
pub(crate) const OVER_BUDGET: &str = "aliases expand to too much data";

#[derive(Clone, Copy)]
pub(crate) struct Reader<'r> {
    pub text: &'r Text<'r>,
    pub budget: &'r Cell<usize>,
}

impl Reader<'_> {
    fn charge<'a, E: de::Error>(self, bytes: usize, node: Node<'a>) -> Result<Node<'a>, E> {
        let left = self.budget.get().checked_sub(NODE_COST + bytes).ok_or_else(|| E::custom(OVER_BUDGET))?;
        self.budget.set(left);
        Ok(node)
    }

    /// Whether a scalar was written bare: with no quotes, and no tag to make it a string.
    fn is_bare(self, scalar: &str) -> bool {
        let before = self.text.offset_of(scalar).and_then(|offset| self.text.body.get(..offset));
        before.is_some_and(|before| !before.ends_with(['"', '\'']) && !before.ends_with("!!str "))
    }
}

/// What YAML 1.1 makes of a bare scalar that YAML 1.2 leaves a string.
fn legacy_scalar(scalar: &str) -> Option<Node<'static>> {
    match scalar {
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" => Some(Node::Bool(true)),
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" => Some(Node::Bool(false)),
        _ if scalar.starts_with('0') => u64::from_str_radix(scalar, 8).ok().map(|octal| Node::Number(octal.into())),
        _ => None,
    }
}

impl<'a> DeserializeSeed<'a> for Reader<'_> {
    type Value = Node<'a>;

    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<Node<'a>, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'a> de::Visitor<'a> for Reader<'_> {
    type Value = Node<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Node<'a>, E> {
        self.charge(0, Node::Null)
    }

    fn visit_none<E: de::Error>(self) -> Result<Node<'a>, E> {
        self.visit_unit()
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Node<'a>, E> {
        self.charge(0, Node::Bool(value))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Node<'a>, E> {
        self.charge(0, Node::Number(value.into()))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Node<'a>, E> {
        self.charge(0, Node::Number(value.into()))
    }

    fn visit_i128<E: de::Error>(self, value: i128) -> Result<Node<'a>, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u128<E: de::Error>(self, value: u128) -> Result<Node<'a>, E> {
        self.visit_f64(value as f64)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Node<'a>, E> {
        // Tools disagree on whether to write 1 or 1.0, and the SDK must not.
        if value.fract() == 0.0 && value.abs() <= (1u64 << f64::MANTISSA_DIGITS) as f64 {
            return self.visit_i64(value as i64);
        }
        self.charge(0, Number::from_f64(value).map_or(Node::Null, Node::Number))
    }

    fn visit_borrowed_str<E: de::Error>(self, value: &'a str) -> Result<Node<'a>, E> {
        let legacy = legacy_scalar(value).filter(|_| self.is_bare(value));
        self.charge(value.len(), legacy.unwrap_or(Node::Text(Cow::Borrowed(value))))
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<Node<'a>, E> {
        self.charge(value.len(), Node::Text(Cow::Owned(value.to_owned())))
    }

    /// A value with a local tag, which Kubernetes reads as if it had none.
    fn visit_enum<A: EnumAccess<'a>>(self, tagged: A) -> Result<Node<'a>, A::Error> {
        tagged.variant::<IgnoredAny>()?.1.newtype_variant_seed(self)
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut seq: A) -> Result<Node<'a>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = seq.next_element_seed(self)? {
            items.push(item);
        }
        self.charge(0, Node::List(items))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Node<'a>, A::Error> {
        let (mut entries, mut merged) = (Vec::new(), Vec::new());
        while let Some(key) = map.next_key_seed(self)? {
            let key = match key {
                Node::Text(text) => text,
                Node::List(_) | Node::Map(_) => return Err(de::Error::custom(format!("a key is {}", key.sort()))),
                scalar => scalar.to_string().into(),
            };
            let value = map.next_value_seed(self)?;
            if key == "<<" && self.is_bare(&key) {
                merge(value, &mut merged)?;
            } else {
                entries.push(Entry { key, value });
            }
        }
        let by_key = |a: &Entry<'_>, b: &Entry<'_>| a.key.cmp(&b.key);
        entries.sort_by(by_key);
        if !merged.is_empty() {
            // A mapping's own key beats a merged one, and an earlier merge beats a later.
            merged.sort_by(by_key);
            merged.dedup_by(|later, earlier| later.key == earlier.key);
            merged.retain(|candidate| entries.binary_search_by(|own| by_key(own, candidate)).is_err());
            entries.append(&mut merged);
            entries.sort_by(by_key);
        }
        self.charge(0, Node::Map(entries))
    }
}

fn merge<'a, E: de::Error>(value: Node<'a>, merged: &mut Vec<Entry<'a>>) -> Result<(), E> {
    match value {
        Node::Map(entries) => {
            merged.extend(entries);
            Ok(())
        }
        Node::List(items) => items.into_iter().try_for_each(|item| merge(item, merged)),
        other => Err(E::custom(format!("`<<` merges mappings, but this is {}", other.sort()))),
    }
}

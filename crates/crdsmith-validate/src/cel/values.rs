//! Turns JSON into CEL values, with the types that the schema gives them.

use std::collections::HashMap;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use chrono::{DateTime, NaiveDate, NaiveTime};
use kube_cel::cel::Value;
use serde_json::Value as Json;

use crate::go::duration;
use crate::json;
use crate::node::{ListType, Node, ValueType};

#[derive(Default)]
pub(super) struct Converter {
    /// The lists of type `set` or `map` that have been converted. Their order does not count in a comparison.
    pub unordered_lists: Vec<Arc<Vec<Value>>>,
}

impl Converter {
    pub fn convert(&mut self, value: &Json, node: Option<&Node>) -> Value {
        match value {
            Json::Null => Value::Null,
            Json::Bool(flag) => Value::Bool(*flag),
            Json::Number(number) => match json::whole_number(value) {
                Some(whole) if node.is_none_or(|node| node.value_type != Some(ValueType::Number)) => Value::Int(whole),
                _ => Value::Float(number.as_f64().unwrap_or_default()),
            },
            Json::String(text) => node.and_then(|node| formatted(text, node)).unwrap_or_else(|| text.as_str().into()),
            Json::Array(items) => {
                let item_node = node.and_then(|node| node.items.as_deref());
                let list: Arc<Vec<_>> = Arc::new(items.iter().map(|item| self.convert(item, item_node)).collect());
                if list.len() > 1 && node.is_some_and(|node| node.list_type != ListType::Atomic) {
                    self.unordered_lists.push(Arc::clone(&list));
                }
                Value::List(list)
            }
            Json::Object(fields) => {
                // To a rule, a property that is null is absent.
                let is_property = |name: &str| node.is_some_and(|node| node.properties.contains_key(name));
                let present = fields.iter().filter(|(name, child)| !(child.is_null() && is_property(name)));
                let converted = present
                    .map(|(name, child)| (name.as_str(), self.convert(child, node.and_then(|node| node.field(name)))));
                converted.collect::<HashMap<_, _>>().into()
            }
        }
    }
}

fn formatted(text: &str, node: &Node) -> Option<Value> {
    match node.format.as_deref().filter(|_| node.value_type == Some(ValueType::String))? {
        "byte" => BASE64_STANDARD.decode(text).ok().map(Value::from),
        "duration" => duration::parse_format(text).map(Value::Duration),
        "date" => {
            let midnight = text.parse::<NaiveDate>().ok()?.and_time(NaiveTime::MIN);
            Some(Value::Timestamp(midnight.and_utc().fixed_offset()))
        }
        "date-time" => DateTime::parse_from_rfc3339(text).ok().map(Value::Timestamp),
        _ => None,
    }
}

//! Small questions about JSON values.

use serde_json::Value;

/// What Pulumi writes for a value that is not known until `pulumi up`. Secrets are replaced by it too.
pub(crate) const UNKNOWN: &str = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";

pub(crate) fn is_unknown(value: &Value) -> bool {
    value.as_str() == Some(UNKNOWN)
}

pub(crate) fn contains_unknown(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(contains_unknown),
        Value::Object(fields) => fields.values().any(contains_unknown),
        scalar => is_unknown(scalar),
    }
}

/// The text of a string that is known and not empty. Go cannot tell an empty string from a missing one.
pub(crate) fn known_text(value: &Value) -> Option<&str> {
    value.as_str().filter(|text| !text.is_empty() && *text != UNKNOWN)
}

/// The items of a list. Any other value has none.
pub(crate) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The entries of a mapping. Any other value has none.
pub(crate) fn entries(value: &Value) -> impl Iterator<Item = (&str, &Value)> {
    value.as_object().into_iter().flatten().map(|(key, child)| (key.as_str(), child))
}

/// The value of a number without a fraction that fits in 64 bits, such as `3` or `3.0`.
pub(crate) fn whole_number(value: &Value) -> Option<i64> {
    const LARGEST_EXACT: f64 = (1_u64 << 53) as f64;
    let from_float = || value.as_f64().filter(|number| number.fract() == 0.0 && number.abs() < LARGEST_EXACT);
    value.as_i64().or_else(|| from_float().map(|number| number as i64))
}

/// Equality in which `1` equals `1.0`.
pub(crate) fn equal(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Number(left), Value::Number(right)) if left.is_f64() || right.is_f64() => {
            left.as_f64() == right.as_f64()
        }
        (Value::Array(left), Value::Array(right)) => {
            left.len() == right.len() && left.iter().zip(right).all(|(left, right)| equal(left, right))
        }
        (Value::Object(left), Value::Object(right)) => {
            left.len() == right.len()
                && left.iter().all(|(key, child)| right.get(key).is_some_and(|other| equal(child, other)))
        }
        _ => left == right,
    }
}

/// A value for a message: JSON, cut to a length that fits in a line.
pub(crate) fn shown(value: &Value) -> String {
    const LONGEST: usize = 60;
    let text = value.to_string();
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

//! What a plain (unquoted) scalar means. serde_yaml follows YAML 1.2, while Kubernetes follows YAML 1.1.

use serde_json::Number;

use super::Node;

/// The null, boolean or number that a plain scalar stands for, or `None` if the scalar is a string.
pub(super) fn resolve(scalar: &str) -> Option<Node<'static>> {
    match scalar {
        "~" | "null" | "Null" | "NULL" => Some(Node::Null),
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" | "true" | "True" | "TRUE" => Some(Node::Bool(true)),
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" | "false" | "False" | "FALSE" => Some(Node::Bool(false)),
        _ if scalar.starts_with(|first: char| matches!(first, '0'..='9' | '+' | '-' | '.')) => number(scalar),
        _ => None,
    }
}

/// A whole number is kept as an integer: tools disagree on whether to write `1` or `1.0`, and the SDK must not.
pub(super) fn float(value: f64) -> Node<'static> {
    const LARGEST_EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    if value.fract() == 0.0 && value.abs() <= LARGEST_EXACT {
        return Node::Number((value as i64).into());
    }
    Number::from_f64(value).map_or(Node::Null, Node::Number)
}

/// Underscores may stand anywhere after the first character, as in `1_000`, but not straight after a leading dot.
fn number(scalar: &str) -> Option<Node<'static>> {
    let is_numeric = |byte: u8| byte.is_ascii_hexdigit() || b"+-._xXoO".contains(&byte);
    if !scalar.bytes().all(is_numeric) || scalar.starts_with("._") {
        return None;
    }
    let digits = scalar.replace('_', "");
    integer(&digits)
        .map(Node::Number)
        .or_else(|| digits.parse::<f64>().ok().filter(|value| value.is_finite()).map(float))
}

/// Reads `12`, `0x1F`, `0b101`, `0o17` and the older octal form `017`, each with an optional sign.
fn integer(scalar: &str) -> Option<Number> {
    let unsigned = scalar.strip_prefix(['+', '-']).unwrap_or(scalar);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', ..] => (8, unsigned),
        _ => (10, unsigned),
    };
    if digits.starts_with('+') {
        return None;
    }
    let magnitude = i128::from(u64::from_str_radix(digits, radix).ok()?);
    Number::from_i128(if scalar.starts_with('-') { -magnitude } else { magnitude })
}

//! The calls that `cel` and `kube-cel` lack, answer differently from an API server, or would answer at any cost.

use std::collections::HashMap;
use std::sync::Arc;

use chrono::{DateTime, SecondsFormat};
use kube_cel::cel::objects::Opaque;
use kube_cel::cel::{ExecutionError, ResolveResult, Value};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use regex::Regex;

use super::evaluation::{charge, give_up};
use super::operators::{as_optional, downcast, optional};
use crate::go::url::Url;
use crate::go::{duration, pattern};

/// The result of `type()`.
#[derive(Debug, PartialEq, Eq)]
struct TypeName(String);

impl Opaque for TypeName {
    fn runtime_type_name(&self) -> &str {
        "type"
    }
}

impl Opaque for Url {
    fn runtime_type_name(&self) -> &str {
        "kubernetes.URL"
    }
}

/// `None` leaves the call to the crates. The receiver of a method is the first operand.
pub(super) fn call(name: &str, operands: &[Value]) -> Option<ResolveResult> {
    let groups = [on_string, conversion, on_optional, on_url, on_list, on_timestamp];
    groups.into_iter().find_map(|group| group(name, operands))
}

pub(super) fn type_named(name: &str) -> Value {
    Value::Opaque(Arc::new(TypeName(name.to_owned())))
}

fn on_string(name: &str, operands: &[Value]) -> Option<ResolveResult> {
    let [Value::String(text), arguments @ ..] = operands else { return None };
    // A negative or missing count means "all".
    let count = |rest: &[Value]| match rest {
        [Value::Int(count)] => usize::try_from(*count).unwrap_or(usize::MAX),
        _ => usize::MAX,
    };
    Some(match (name, arguments) {
        ("size", []) => Ok(Value::Int(text.chars().count() as i64)),
        ("contains", [Value::String(part)]) => Ok(Value::Bool(text.contains(part.as_str()))),
        ("startsWith", [Value::String(part)]) => Ok(Value::Bool(text.starts_with(part.as_str()))),
        ("endsWith", [Value::String(part)]) => Ok(Value::Bool(text.ends_with(part.as_str()))),
        ("matches", [Value::String(pattern)]) => with_regex(pattern, |regex| Value::Bool(regex.is_match(text))),
        ("find", [Value::String(pattern)]) => {
            with_regex(pattern, |regex| regex.find(text).map_or("", |found| found.as_str()).into())
        }
        ("findAll", [Value::String(pattern), rest @ ..]) => {
            with_regex(pattern, |regex| strings(regex.find_iter(text).take(count(rest)).map(|found| found.as_str())))
        }
        ("split", [Value::String(separator), rest @ ..]) => Ok(split(text, separator, count(rest))),
        ("replace", [Value::String(old), Value::String(new), rest @ ..]) => {
            let growth = text.matches(old.as_str()).take(count(rest)).count().saturating_mul(new.len());
            charge(growth).map(|()| text.replacen(old.as_str(), new, count(rest)).into())
        }
        ("indexOf" | "lastIndexOf", [Value::String(part), ..]) => {
            return charge(text.len().saturating_mul(part.len()) / 100).err().map(Err);
        }
        ("quantity" | "isQuantity", []) if is_extreme_quantity(text) => Err(give_up("a quantity has too many digits")),
        _ => return None,
    })
}

fn with_regex(text: &str, search: impl FnOnce(&Regex) -> Value) -> ResolveResult {
    match &*pattern::compile(text) {
        Ok(regex) => Ok(search(regex)),
        Err(_) => Err(match pattern::syntax_error(text) {
            Some(reason) => ExecutionError::function_error("matches", reason),
            None => give_up("a regular expression is too large"),
        }),
    }
}

fn strings<'t>(parts: impl Iterator<Item = &'t str>) -> Value {
    parts.collect::<Vec<_>>().into()
}

/// An empty separator splits a text into its characters.
fn split(text: &str, separator: &str, count: usize) -> Value {
    if separator.is_empty() && count > 0 {
        strings(text.splitn(count.saturating_add(1), "").filter(|part| !part.is_empty()))
    } else {
        strings(text.splitn(count, separator))
    }
}

/// Whether arithmetic on the quantity could overflow the 128 bits that `kube-cel` uses.
fn is_extreme_quantity(text: &str) -> bool {
    let exponent = text.rsplit_once(['e', 'E']).and_then(|(_, exponent)| exponent.parse::<i64>().ok());
    text.bytes().filter(u8::is_ascii_digit).count() > 19
        || exponent.is_some_and(|exponent| exponent.unsigned_abs() > 18)
}

fn conversion(name: &str, operands: &[Value]) -> Option<ResolveResult> {
    let [value] = operands else { return None };
    let failed = || ExecutionError::function_error(name, format!("the value cannot be converted to a {name}"));
    Some(match (name, value) {
        ("dyn", _)
        | ("bool", Value::Bool(_))
        | ("bytes", Value::Bytes(_))
        | ("duration", Value::Duration(_))
        | ("timestamp", Value::Timestamp(_)) => Ok(value.clone()),
        ("type", _) => Ok(type_named(type_name(value))),
        ("bool", Value::String(text)) => match text.as_str() {
            "1" | "t" | "T" | "true" | "True" | "TRUE" => Ok(Value::Bool(true)),
            "0" | "f" | "F" | "false" | "False" | "FALSE" => Ok(Value::Bool(false)),
            _ => Err(failed()),
        },
        ("duration", Value::String(text)) => duration::parse(text).map(Value::Duration).ok_or_else(failed),
        ("timestamp", Value::Int(seconds)) => {
            DateTime::from_timestamp(*seconds, 0).map(|time| Value::Timestamp(time.fixed_offset())).ok_or_else(failed)
        }
        ("int", Value::Timestamp(time)) => Ok(Value::Int(time.timestamp())),
        ("int", Value::Duration(span)) => span.num_nanoseconds().map(Value::Int).ok_or_else(failed),
        ("string", Value::Bool(flag)) => Ok(flag.to_string().into()),
        ("string", Value::Duration(span)) => Ok(format!("{}s", span.as_seconds_f64()).into()),
        ("string", Value::Timestamp(time)) => Ok(time.to_rfc3339_opts(SecondsFormat::AutoSi, true).into()),
        _ => return None,
    })
}

fn type_name(value: &Value) -> &str {
    match value {
        Value::Bool(_) => "bool",
        Value::Bytes(_) => "bytes",
        Value::Duration(_) => "google.protobuf.Duration",
        Value::Float(_) => "double",
        Value::Int(_) => "int",
        Value::List(_) => "list",
        Value::Map(_) => "map",
        Value::Null | Value::Function(..) => "null_type",
        Value::Opaque(_) if as_optional(value).is_some() => "optional_type",
        Value::Opaque(opaque) => opaque.runtime_type_name(),
        Value::String(_) => "string",
        Value::Timestamp(_) => "google.protobuf.Timestamp",
        Value::UInt(_) => "uint",
    }
}

fn on_optional(name: &str, operands: &[Value]) -> Option<ResolveResult> {
    Some(Ok(match (name, operands) {
        ("optional.none", []) => optional(None),
        ("optional.of", [value]) => optional(Some(value.clone())),
        ("optional.ofNonZeroValue", [value]) => optional((!value.is_zero()).then(|| value.clone())),
        ("hasValue", [receiver]) => Value::Bool(as_optional(receiver)?.is_some()),
        ("value", [receiver]) => {
            let empty = || ExecutionError::function_error(name, "the optional has no value");
            return Some(as_optional(receiver)?.cloned().ok_or_else(empty));
        }
        // The library has already answered for a receiver that has a value.
        ("or" | "orValue", [receiver, alternative]) if as_optional(receiver).is_some() => alternative.clone(),
        _ => return None,
    }))
}

fn on_url(name: &str, operands: &[Value]) -> Option<ResolveResult> {
    const ESCAPED_IN_PATH: &AsciiSet =
        &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'\\').add(b'^').add(b'`').add(b'{').add(b'|').add(b'}');
    let url = match (name, operands) {
        ("isURL", [Value::String(text)]) => return Some(Ok(Value::Bool(Url::parse(text).is_some()))),
        ("url", [Value::String(text)]) => {
            let invalid = || ExecutionError::function_error(name, "the value is not an absolute URL or path");
            return Some(Url::parse(text).map(|url| Value::Opaque(Arc::new(url))).ok_or_else(invalid));
        }
        (_, [receiver]) => downcast::<Url>(receiver)?,
        _ => return None,
    };
    Some(Ok(match name {
        "getScheme" => url.scheme.as_str().into(),
        "getHost" => url.host.as_str().into(),
        "getHostname" => url.name_and_port().0.into(),
        "getPort" => url.name_and_port().1.into(),
        "getEscapedPath" => utf8_percent_encode(&url.path, ESCAPED_IN_PATH).to_string().into(),
        "getQuery" => {
            let mut query: HashMap<String, Vec<String>> = HashMap::new();
            url.query_pairs().for_each(|(key, value)| query.entry(key).or_default().push(value));
            query.into()
        }
        _ => return None,
    }))
}

fn on_list(name: &str, operands: &[Value]) -> Option<ResolveResult> {
    let cost = match (name, operands) {
        ("size", [Value::List(items)]) => return Some(Ok(Value::Int(items.len() as i64))),
        ("size", [Value::Map(map)]) => return Some(Ok(Value::Int(map.map.len() as i64))),
        ("lists.range", [Value::Int(length)]) => usize::try_from(*length).unwrap_or(0),
        ("join", [Value::List(items), Value::String(separator)]) => items.len().saturating_mul(separator.len()),
        ("distinct", [Value::List(items)]) => items.len().saturating_mul(items.len()),
        ("sets.contains" | "sets.equivalent" | "sets.intersects", [Value::List(left), Value::List(right)]) => {
            left.len().saturating_mul(right.len())
        }
        _ => return None,
    };
    charge(cost).err().map(Err)
}

/// The crate ignores the time zone in a call such as `getHours("Europe/Paris")`.
fn on_timestamp(name: &str, operands: &[Value]) -> Option<ResolveResult> {
    let [Value::Timestamp(_), Value::String(zone)] = operands else { return None };
    (name.starts_with("get") && zone.as_str() != "UTC").then(|| Err(give_up("crdsmith knows no time zone but UTC")))
}

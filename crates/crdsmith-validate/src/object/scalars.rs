//! The keywords that need no walk: enums, bounds, lengths, patterns and formats.

use serde_json::Value;

use crate::finding::Finding;
use crate::go::pattern;
use crate::kinds::{Dialect, QUANTITY_FORMAT};
use crate::node::{Bound, Count, Node};
use crate::path::Path;
use crate::{formats, json};

pub(super) fn check_enum(node: &Node, value: &Value, dialect: Dialect, path: &Path<'_>) -> Option<Finding> {
    // The server matches a null with nothing, not even with a null in the enum.
    let is_listed = !value.is_null() && node.allowed_values.iter().any(|allowed| json::equal(allowed, value));
    let is_unset = dialect == Dialect::BuiltIn && value == "";
    if node.allowed_values.is_empty() || is_listed || is_unset || json::contains_unknown(value) {
        return None;
    }
    let allowed: Vec<_> = node.allowed_values.iter().filter(|allowed| !allowed.is_null()).map(json::shown).collect();
    let message = format!("{} is not an allowed value", json::shown(value));
    Some(Finding::invalid(path, message, format!("use one of {}", allowed.join(", "))).blocking())
}

pub(super) fn check_number(node: &Node, value: &Value, dialect: Dialect, path: &Path<'_>) -> Option<Finding> {
    let number = value.as_f64()?;
    // The server holds an integer against a bound without the bound's fraction.
    let breaks = |bound: &Bound, is_beyond: fn(&f64, &f64) -> bool| {
        let is_outside = |limit: f64| is_beyond(&number, &limit) || (bound.is_exclusive && number == limit);
        bound.limit.filter(|limit| is_outside(*limit) && (number.fract() != 0.0 || is_outside(limit.trunc())))
    };
    let is_int32 = dialect == Dialect::BuiltIn && node.format.as_deref() == Some("int32");
    let requirement = if let Some(limit) = breaks(&node.minimum, f64::lt) {
        format!("{} {limit}", if node.minimum.is_exclusive { "greater than" } else { "at least" })
    } else if let Some(limit) = breaks(&node.maximum, f64::gt) {
        format!("{} {limit}", if node.maximum.is_exclusive { "less than" } else { "at most" })
    } else if let Some(factor) = node.multiple_of.filter(|factor| !is_multiple(number, *factor)) {
        format!("a multiple of {factor}")
    } else if is_int32 && !(f64::from(i32::MIN)..=f64::from(i32::MAX)).contains(&number) {
        "within 32 bits".to_owned()
    } else {
        return None;
    };
    Some(Finding::invalid(
        path,
        format!("the value must be {requirement}, but is {value}"),
        format!("use a number that is {requirement}"),
    ))
}

/// Allows for rounding, so that 0.3 is a multiple of 0.1.
fn is_multiple(number: f64, factor: f64) -> bool {
    let quotient = number / factor;
    let tolerance = if number.fract() == 0.0 && factor.fract() == 0.0 { 0.0 } else { quotient.abs() * 1e-9 };
    (quotient - quotient.round()).abs() <= tolerance
}

pub(super) fn check_string(node: &Node, text: &str, dialect: Dialect, path: &Path<'_>) -> Option<Finding> {
    check_count(text.chars().count(), &node.length, "the string", "character", path)
        .or_else(|| check_format(node.format.as_deref()?, text, dialect, path))
        .or_else(|| check_pattern(node.pattern.as_deref()?, text, path))
}

pub(super) fn check_count(found: usize, count: &Count, subject: &str, unit: &str, path: &Path<'_>) -> Option<Finding> {
    let units = |number: i64| format!("{number} {unit}{}", if number == 1 { "" } else { "s" });
    let found = found as i64;
    if let Some(most) = count.most.filter(|most| found > *most) {
        let message = format!("{subject} has {}, but may have at most {most}", units(found));
        return Some(
            Finding::invalid(path, message, format!("remove {}", units(found.saturating_sub(most)))).blocking(),
        );
    }
    let least = count.least.filter(|least| found < *least)?;
    let message = format!("{subject} has {}, but needs at least {least}", units(found));
    Some(Finding::invalid(path, message, format!("add {}", units(least - found))))
}

fn check_pattern(pattern: &str, text: &str, path: &Path<'_>) -> Option<Finding> {
    match &*pattern::compile(pattern) {
        Ok(regex) if regex.is_match(text) => None,
        Ok(_) => {
            let message = format!("{} does not match the pattern `{pattern}`", json::shown(&text.into()));
            Some(Finding::invalid(path, message, "change the value to fit the pattern"))
        }
        Err(reason) => Some(Finding::unchecked(path, &format!("the pattern `{pattern}`"), reason)),
    }
}

/// The message leaves out the value, which may be the data of a Secret.
fn check_format(name: &str, text: &str, dialect: Dialect, path: &Path<'_>) -> Option<Finding> {
    let (is_valid, example) = match (dialect, name) {
        (Dialect::BuiltIn, QUANTITY_FORMAT) => (formats::is_quantity(text), "500m"),
        (Dialect::BuiltIn, "byte") => {
            let joined = text.replace(['\r', '\n'], "");
            (joined.is_empty() || formats::is_base64(&joined), formats::find(name)?.example)
        }
        _ => formats::find(name).map(|format| ((format.accepts)(text), format.example))?,
    };
    if is_valid {
        return None;
    }
    let message =
        format!("the string does not have the format {}", if name == "byte" { "byte (base64)" } else { name });
    Some(Finding::invalid(path, message, format!("write it like `{example}`")).blocking())
}

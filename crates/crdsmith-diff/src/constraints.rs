//! Compares what two schemas of one type ask of a value.

use std::collections::BTreeSet;

use crdsmith_schema::{Keyword, Schema};
use serde_json::Value;

use crate::{Impact, Notes};

/// Each bound with the flag that makes it exclusive, if it has one.
const LOWER: [(Keyword, Option<Keyword>); 4] = [
    (Keyword::Minimum, Some(Keyword::ExclusiveMinimum)),
    (Keyword::MinLength, None),
    (Keyword::MinItems, None),
    (Keyword::MinProperties, None),
];
const UPPER: [(Keyword, Option<Keyword>); 4] = [
    (Keyword::Maximum, Some(Keyword::ExclusiveMaximum)),
    (Keyword::MaxLength, None),
    (Keyword::MaxItems, None),
    (Keyword::MaxProperties, None),
];

pub(crate) fn compare(old: &Schema, new: &Schema, notes: &mut Notes<'_>) {
    notes.permission("nullable", old.nullable, new.nullable);
    if old.facts == new.facts {
        return;
    }
    let pair = [old, new];
    compare_enums(pair, notes);
    LOWER.into_iter().for_each(|(bound, exclusive)| compare_bounds(pair, bound, exclusive, 1.0, notes));
    UPPER.into_iter().for_each(|(bound, exclusive)| compare_bounds(pair, bound, exclusive, -1.0, notes));
    for keyword in [Keyword::Default, Keyword::Format, Keyword::Pattern, Keyword::MultipleOf] {
        let [old, new] = pair.map(|it| it.fact(keyword));
        let impact = match (keyword, old, new) {
            (Keyword::Format, Some("\"int64\""), Some("\"int32\"")) => Impact::Breaking,
            (Keyword::Format, Some("\"int32\""), Some("\"int64\"")) => Impact::Compatible,
            (Keyword::MultipleOf, ..) => match pair.map(|it| number(it, keyword)) {
                [_, None] => Impact::Compatible,
                [Some(old), Some(new)] if (old / new - (old / new).round()).abs() < 1e-9 => Impact::Compatible,
                _ => Impact::Breaking,
            },
            _ => Impact::Review,
        };
        if value(old) != value(new) {
            notes.add(impact, &keyword.key(), old.map(Into::into), new.map(Into::into));
        }
    }
}

/// One rule in the place of another is taken for an edit of it.
pub(crate) fn compare_rules(old: &Schema, new: &Schema, notes: &mut Notes<'_>) {
    let [old, new] = [old, new].map(|it| it.rules.0.iter().map(|rule| rule.to_string()).collect::<BTreeSet<_>>());
    let (gone, added): (Vec<_>, Vec<_>) = (old.difference(&new).collect(), new.difference(&old).collect());
    if let ([gone], [added]) = (&gone[..], &added[..]) {
        return notes.add(Impact::Review, "rule", Some(gone.to_string()), Some(added.to_string()));
    }
    gone.into_iter().for_each(|rule| notes.add(Impact::Review, "rule", Some(rule.clone()), None));
    added.into_iter().for_each(|rule| notes.add(Impact::Review, "rule", None, Some(rule.clone())));
}

fn compare_enums(pair: [&Schema; 2], notes: &mut Notes<'_>) {
    let [old, new] = pair.map(|it| it.fact(Keyword::Enum));
    let members = |json| Some(value(json)?.as_array()?.iter().map(Value::to_string).collect::<BTreeSet<_>>());
    let impact = match [old, new].map(members) {
        [before, after] if before == after => return,
        [_, None] => Impact::Compatible,
        [Some(before), Some(after)] if before.is_subset(&after) => Impact::Compatible,
        _ => Impact::Breaking,
    };
    notes.add(impact, "enum", old.map(Into::into), new.map(Into::into));
}

/// `sign` is 1 where a larger bound is tighter, and -1 where a smaller one is.
fn compare_bounds(pair: [&Schema; 2], bound: Keyword, exclusive: Option<Keyword>, sign: f64, notes: &mut Notes<'_>) {
    let is_exclusive = |schema: &Schema| exclusive.and_then(|it| schema.fact(it)) == Some("true");
    // No count is below zero.
    let loosest = if exclusive.is_none() && sign > 0.0 { 0.0 } else { f64::NEG_INFINITY };
    let [before, after] = pair.map(|it| number(it, bound).map_or((loosest, false), |at| (at * sign, is_exclusive(it))));
    if before != after {
        let spell =
            |it: &Schema| Some(format!("{}{}", it.fact(bound)?, if is_exclusive(it) { " (exclusive)" } else { "" }));
        let [old, new] = pair.map(spell);
        notes.add(if after > before { Impact::Breaking } else { Impact::Compatible }, &bound.key(), old, new);
    }
}

fn number(schema: &Schema, keyword: Keyword) -> Option<f64> {
    schema.fact(keyword)?.parse().ok()
}

fn value(json: Option<&str>) -> Option<Value> {
    serde_json::from_str(json?).ok()
}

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
    if (&old.facts, &old.checks) == (&new.facts, &new.checks) {
        return;
    }
    let pair = [old, new];
    compare_enums(pair, notes);
    LOWER.into_iter().for_each(|(bound, exclusive)| compare_bounds(pair, bound, exclusive, 1.0, notes));
    UPPER.into_iter().for_each(|(bound, exclusive)| compare_bounds(pair, bound, exclusive, -1.0, notes));
    for keyword in [Keyword::Default, Keyword::Format, Keyword::Pattern, Keyword::MultipleOf] {
        let [old, new] =
            pair.map(|it| Some(facts(it, keyword).collect::<Vec<_>>().join(" and ")).filter(|it| !it.is_empty()));
        let impact = match (keyword, old.as_deref(), new.as_deref()) {
            (_, old, new) if old == new => continue,
            (Keyword::Format, Some("\"int64\""), Some("\"int32\"")) => Impact::Breaking,
            (Keyword::Format, Some("\"int32\""), Some("\"int64\"")) => Impact::Compatible,
            (Keyword::MultipleOf, ..) => {
                let is_whole = |ratio: f64| ratio > 0.5 && (ratio - ratio.round()).abs() < 1e-9;
                let follows = |new: f64| numbers(pair[0], keyword).any(|old| is_whole(old / new));
                if numbers(pair[1], keyword).all(follows) { Impact::Compatible } else { Impact::Breaking }
            }
            _ => Impact::Review,
        };
        notes.add(impact, &keyword.key(), old, new);
    }
}

/// One rule in the place of another is taken for an edit of it.
pub(crate) fn compare_rules(old: &Schema, new: &Schema, notes: &mut Notes<'_>) {
    let [old, new] = [old, new].map(|it| it.checks.0.iter().flat_map(|it| &it.rules).cloned().collect::<BTreeSet<_>>());
    let (gone, added): (Vec<_>, Vec<_>) = (old.difference(&new).collect(), new.difference(&old).collect());
    if let ([gone], [added]) = (&gone[..], &added[..]) {
        return notes.add(Impact::Review, "rule", Some(gone.to_string()), Some(added.to_string()));
    }
    gone.into_iter().for_each(|rule| notes.add(Impact::Review, "rule", Some(rule.clone()), None));
    added.into_iter().for_each(|rule| notes.add(Impact::Review, "rule", None, Some(rule.clone())));
}

fn compare_enums(pair: [&Schema; 2], notes: &mut Notes<'_>) {
    let members = |schema| {
        let lists = facts(schema, Keyword::Enum).filter_map(|json| serde_json::from_str::<Vec<Value>>(json).ok());
        lists.map(|list| list.iter().map(Value::to_string).collect::<BTreeSet<_>>()).reduce(|a, b| &a & &b)
    };
    let [old, new] = pair.map(members);
    let impact = match [&old, &new] {
        [_, None] => Impact::Compatible,
        [Some(before), Some(after)] if before.is_subset(after) => Impact::Compatible,
        _ => Impact::Breaking,
    };
    let [old, new] = [old, new].map(|members| Some(format!("[{}]", Vec::from_iter(members?).join(", "))));
    notes.add(impact, "enum", old, new);
}

/// `sign` is 1 where a larger bound is tighter, and -1 where a smaller one is.
fn compare_bounds(pair: [&Schema; 2], bound: Keyword, exclusive: Option<Keyword>, sign: f64, notes: &mut Notes<'_>) {
    // In OpenAPI 3.1 the flag is itself a bound.
    let tightest = |schema| {
        let is_exclusive = exclusive.is_some_and(|it| facts(schema, it).any(|json| json == "true"));
        let own = numbers(schema, bound).map(|at| (at * sign, is_exclusive));
        let others = exclusive.into_iter().flat_map(|it| numbers(schema, it)).map(|at| (at * sign, true));
        // No count is below zero.
        let bounds = own.chain(others).filter(|&(at, _)| exclusive.is_some() || sign < 0.0 || at > 0.0);
        bounds.reduce(|a, b| if b > a { b } else { a })
    };
    let [before, after] = pair.map(tightest);
    let spell =
        |(at, is_exclusive): (f64, bool)| format!("{}{}", at * sign, if is_exclusive { " (exclusive)" } else { "" });
    let impact = if after > before { Impact::Breaking } else { Impact::Compatible };
    notes.add(impact, &bound.key(), before.map(spell), after.map(spell));
}

/// A keyword's own value, then those under `allOf`.
fn facts(schema: &Schema, keyword: Keyword) -> impl Iterator<Item = &str> {
    let all = schema.facts.iter().chain(schema.checks.0.iter().flat_map(|checks| &checks.facts));
    all.filter(move |fact| fact.keyword == keyword).map(|fact| &*fact.json)
}

fn numbers(schema: &Schema, keyword: Keyword) -> impl Iterator<Item = f64> {
    facts(schema, keyword).filter_map(|json| json.parse().ok())
}

//! Compares what two schemas of one type ask of a value.

use std::collections::BTreeSet;

use crdsmith_schema::{Keyword, Schema};
use serde_json::Value;

use crate::{Impact, Recorder};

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

pub(crate) fn compare(old: &Schema, new: &Schema, recorder: &mut Recorder<'_>) {
    recorder.permission("nullable", old.nullable, new.nullable);
    if (&old.facts, &old.checks) == (&new.facts, &new.checks) {
        return;
    }
    let pair = [old, new];
    compare_enums(pair, recorder);
    LOWER.into_iter().for_each(|(bound, exclusive)| compare_bounds(pair, bound, exclusive, 1.0, recorder));
    UPPER.into_iter().for_each(|(bound, exclusive)| compare_bounds(pair, bound, exclusive, -1.0, recorder));
    for keyword in [Keyword::Default, Keyword::Format, Keyword::Pattern, Keyword::MultipleOf] {
        let [old, new] = pair.map(|schema| all_values(schema, keyword));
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
        recorder.add(impact, &keyword.key(), old, new);
    }
}

/// If exactly one rule went and exactly one came, that is reported as a single edited rule.
pub(crate) fn compare_rules(old: &Schema, new: &Schema, recorder: &mut Recorder<'_>) {
    let [old, new] = [old, new]
        .map(|schema| schema.checks.0.iter().flat_map(|checks| &checks.rules).cloned().collect::<BTreeSet<_>>());
    let (gone, added): (Vec<_>, Vec<_>) = (old.difference(&new).collect(), new.difference(&old).collect());
    if let ([gone], [added]) = (&gone[..], &added[..]) {
        return recorder.add(Impact::Review, "rule", Some(gone.to_string()), Some(added.to_string()));
    }
    gone.into_iter().for_each(|rule| recorder.add(Impact::Review, "rule", Some(rule.clone()), None));
    added.into_iter().for_each(|rule| recorder.add(Impact::Review, "rule", None, Some(rule.clone())));
}

fn compare_enums(pair: [&Schema; 2], recorder: &mut Recorder<'_>) {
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
    recorder.add(impact, "enum", old, new);
}

/// `sign` is 1 where a larger bound is tighter, and -1 where a smaller one is.
fn compare_bounds(
    pair: [&Schema; 2],
    bound: Keyword,
    exclusive: Option<Keyword>,
    sign: f64,
    recorder: &mut Recorder<'_>,
) {
    // In OpenAPI 3.1, `exclusiveMinimum` and `exclusiveMaximum` hold a number instead of a flag.
    let tightest = |schema| {
        let is_exclusive = exclusive.is_some_and(|flag| facts(schema, flag).any(|json| json == "true"));
        let own = numbers(schema, bound).map(|limit| (limit * sign, is_exclusive));
        let others = exclusive.into_iter().flat_map(|flag| numbers(schema, flag)).map(|limit| (limit * sign, true));
        // A lower bound of zero on a length or a count is no bound.
        let bounds = own.chain(others).filter(|&(limit, _)| exclusive.is_some() || sign < 0.0 || limit > 0.0);
        bounds.reduce(|a, b| if b > a { b } else { a })
    };
    let [before, after] = pair.map(tightest);
    let spell = |(limit, is_exclusive): (f64, bool)| {
        format!("{}{}", limit * sign, if is_exclusive { " (exclusive)" } else { "" })
    };
    let impact = if after > before { Impact::Breaking } else { Impact::Compatible };
    recorder.add(impact, &bound.key(), before.map(spell), after.map(spell));
}

/// A keyword's own value, then those under `allOf`.
fn facts(schema: &Schema, keyword: Keyword) -> impl Iterator<Item = &str> {
    let all = schema.facts.iter().chain(schema.checks.0.iter().flat_map(|checks| &checks.facts));
    all.filter(move |fact| fact.keyword == keyword).map(|fact| &*fact.json)
}

/// Every value of a keyword, joined for a report: `"^a" and "z$"`.
fn all_values(schema: &Schema, keyword: Keyword) -> Option<String> {
    let values: Vec<_> = facts(schema, keyword).collect();
    (!values.is_empty()).then(|| values.join(" and "))
}

fn numbers(schema: &Schema, keyword: Keyword) -> impl Iterator<Item = f64> {
    facts(schema, keyword).filter_map(|json| json.parse().ok())
}

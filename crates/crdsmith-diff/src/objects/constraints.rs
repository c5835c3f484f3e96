//! Compares what two schemas of one type ask of a value.

use std::collections::BTreeSet;

use crdsmith_schema::{Keyword, Schema};
use serde_json::Value;

use super::node::Node;
use super::recorder::{Recorder, spelled};
use crate::change::Impact;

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

/// Up to this many members that an enum keeps are listed beside those that came and went.
const MOST_UNCHANGED_MEMBERS: usize = 4;

pub(super) fn compare(nodes: &[Node<'_>; 2], recorder: &mut Recorder<'_>) {
    compare_nullable(nodes, recorder);
    let pair @ [old, new] = nodes.each_ref().map(|node| node.schema);
    if (&old.facts, &old.checks) == (&new.facts, &new.checks) {
        return;
    }
    compare_enums(pair, recorder);
    LOWER.into_iter().for_each(|(bound, exclusive)| compare_bounds(pair, bound, exclusive, 1.0, recorder));
    UPPER.into_iter().for_each(|(bound, exclusive)| compare_bounds(pair, bound, exclusive, -1.0, recorder));
    for keyword in [Keyword::Default, Keyword::Format, Keyword::Pattern, Keyword::MultipleOf] {
        let [before, after] = pair.map(|schema| facts(schema, keyword).collect::<BTreeSet<_>>());
        let values = [&before, &after].map(joined);
        let impact = match (keyword, values[0].as_deref(), values[1].as_deref()) {
            (Keyword::Default, ..) => Impact::Review,
            _ if after.is_subset(&before) => Impact::Compatible,
            (Keyword::Format, Some("\"int64\""), Some("\"int32\"")) => Impact::Breaking,
            // No integer of an API server has more than 64 bits.
            (Keyword::Format, None | Some("\"int32\""), Some("\"int64\"")) => Impact::Compatible,
            (Keyword::MultipleOf, ..) => {
                let is_whole = |ratio: f64| ratio > 0.5 && (ratio - ratio.round()).abs() < 1e-9;
                let follows = |new: f64| numbers(old, keyword).any(|old| is_whole(old / new));
                if numbers(new, keyword).all(follows) { Impact::Compatible } else { Impact::Breaking }
            }
            _ => Impact::Review,
        };
        recorder.constraint(impact, &keyword.key(), values);
    }
}

/// Unless a field is nullable, the API server drops a `null` or replaces it with the default, before any check.
fn compare_nullable(nodes: &[Node<'_>; 2], recorder: &mut Recorder<'_>) {
    let [old, new] = nodes.each_ref().map(|node| node.schema);
    if old.nullable == new.nullable {
        return;
    }
    let (impact, note) = if !new.nullable {
        (Impact::Breaking, None)
    } else if enum_members(new).is_some_and(|members| !members.contains("null")) {
        (Impact::Review, Some("a null was dropped, and the enum now refuses it"))
    } else if new.fact(Keyword::Default).is_some() {
        (Impact::Review, Some("a null no longer stands for the default"))
    } else if nodes[1].is_presence_checked {
        (Impact::Review, Some("a null was dropped, and the checks of the enclosing object now see it"))
    } else {
        (Impact::Compatible, None)
    };
    recorder.constraint_because(impact, "nullable", spelled([old.nullable, new.nullable]), note);
}

fn compare_enums(pair: [&Schema; 2], recorder: &mut Recorder<'_>) {
    let members = pair.map(enum_members);
    let (impact, unchanged) = match &members {
        [_, None] => (Impact::Compatible, BTreeSet::new()),
        [None, Some(_)] => (Impact::Breaking, BTreeSet::new()),
        [Some(before), Some(after)] => {
            (if before.is_subset(after) { Impact::Compatible } else { Impact::Breaking }, before & after)
        }
    };
    let spell = |members: BTreeSet<String>| {
        let mut shown = Vec::from_iter(members);
        if unchanged.len() > MOST_UNCHANGED_MEMBERS {
            shown.retain(|member| !unchanged.contains(member));
            shown.insert(0, format!("{} unchanged", unchanged.len()));
        }
        format!("[{}]", shown.join(", "))
    };
    recorder.constraint(impact, "enum", members.map(|members| members.map(spell)));
}

/// The JSON of each value that every `enum` of the schema allows. An empty `enum` allows anything.
fn enum_members(schema: &Schema) -> Option<BTreeSet<String>> {
    let lists = facts(schema, Keyword::Enum).filter_map(|json| serde_json::from_str::<Vec<Value>>(json).ok());
    let sets =
        lists.filter(|list| !list.is_empty()).map(|list| list.iter().map(Value::to_string).collect::<BTreeSet<_>>());
    sets.reduce(|a, b| &a & &b)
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
    // A bound is no tighter than an old enum whose members all keep it.
    let keeps_new_bound = |member: &String| match (after, measure(bound, member)) {
        (Some((limit, is_exclusive)), Some(size)) => size * sign > limit || (size * sign == limit && !is_exclusive),
        _ => true,
    };
    let is_implied = || enum_members(pair[0]).is_some_and(|members| members.iter().all(keeps_new_bound));
    let impact = if after > before && !is_implied() { Impact::Breaking } else { Impact::Compatible };
    recorder.constraint(impact, &bound.key(), [before.map(spell), after.map(spell)]);
}

/// What a bound limits in the value with this JSON, if the bound applies to such a value.
fn measure(bound: Keyword, json: &str) -> Option<f64> {
    match (bound, serde_json::from_str(json).ok()?) {
        (Keyword::Minimum | Keyword::Maximum, Value::Number(number)) => number.as_f64(),
        (Keyword::MinLength | Keyword::MaxLength, Value::String(text)) => Some(text.chars().count() as f64),
        (Keyword::MinItems | Keyword::MaxItems, Value::Array(items)) => Some(items.len() as f64),
        (Keyword::MinProperties | Keyword::MaxProperties, Value::Object(entries)) => Some(entries.len() as f64),
        _ => None,
    }
}

/// A keyword's own value, then those under `allOf`.
fn facts(schema: &Schema, keyword: Keyword) -> impl Iterator<Item = &str> {
    let all = schema.facts.iter().chain(schema.checks.0.iter().flat_map(|checks| &checks.facts));
    all.filter(move |fact| fact.keyword == keyword).map(|fact| &*fact.json)
}

/// Every value of a keyword, joined for a report: `"^a" and "z$"`.
fn joined(values: &BTreeSet<&str>) -> Option<String> {
    (!values.is_empty()).then(|| Vec::from_iter(values.iter().copied()).join(" and "))
}

fn numbers(schema: &Schema, keyword: Keyword) -> impl Iterator<Item = f64> {
    facts(schema, keyword).filter_map(|json| json.parse().ok())
}

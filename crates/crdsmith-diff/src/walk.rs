//! Goes through two schemas of a Kind side by side.

use std::collections::{BTreeSet, HashMap, VecDeque};

use crdsmith_schema::{Gvk, JsonType, Keyword, Property, Reference, Schema};

use crate::{Impact, Notes, Side, constraints};

/// An SDK has its own types for these at the root, whatever the schema says.
const GIVEN: [&str; 3] = ["apiVersion", "kind", "metadata"];

/// Types that each hold the next in several places have more paths than anyone could read.
const MOST_PLACES: usize = 32;

/// Goes breadth first, so that the places at which a named type is compared are those nearest the root. One that
/// holds itself is not entered again from inside.
pub(crate) fn compare(sides: [&Side; 2], roots: [&Schema; 2], notes: &mut Notes<'_>) {
    let mut places = HashMap::new();
    let mut pending = VecDeque::from([(String::new(), roots, vec![[Some(notes.gvk); 2]])]);
    while let Some((path, written @ [old, new], mut holders)) = pending.pop_front() {
        notes.path.clone_from(&path);
        let shapes = [0, 1].map(|at| shape(sides[at], written[at]));
        let types = [0, 1].map(|at| type_name(sides[at], written[at]));
        if types[0] != types[1] && !path.is_empty() {
            let [old, new] = [0, 1].map(|at| Some(spelled(sides[at], written[at])));
            notes.add(Impact::Breaking, "type", old, new);
            continue;
        }
        constraints::compare(old, new, notes);
        let [Some(old), Some(new)] = shapes else { continue };
        let names = written.map(named);
        if names.iter().all(Option::is_some) {
            let count = places.entry(names).and_modify(|count| *count += 1).or_insert(1);
            if *count > MOST_PLACES || holders.contains(&names) {
                continue;
            }
            holders.push(names);
        }
        notes.permission("x-kubernetes-preserve-unknown-fields", old.preserves_unknown, new.preserves_unknown);
        notes.flag(Impact::Review, "x-kubernetes-embedded-resource", old.embedded, new.embedded);
        constraints::compare_rules(old, new, notes);

        let (items, values) = ([old, new].map(|it| it.items.as_deref()), [old, new].map(Schema::values));
        for (aspect, step, pair) in [("items", "[]", items), ("additionalProperties", ".*", values)] {
            let [before, after] = [0, 1].map(|at| pair[at].map(|it| spelled(sides[at], it)));
            match pair {
                [Some(old), Some(new)] => pending.push_back((format!("{path}{step}"), [old, new], holders.clone())),
                [None, _] if aspect != "items" && !old.preserves_unknown => {
                    notes.add(Impact::Compatible, aspect, before, after);
                }
                _ => notes.add(Impact::Breaking, aspect, before, after),
            }
        }
        let keys: BTreeSet<_> = old.properties.iter().chain(&new.properties).map(|it| &*it.name).collect();
        for key in keys.into_iter().filter(|key| !path.is_empty() || !GIVEN.contains(key)) {
            notes.path = joined(&path, key);
            let pair = [old, new].map(|it| it.property(key));
            compare_presence(sides, pair, notes);
            if let [Some(old), Some(new)] = pair {
                pending.push_back((notes.path.clone(), [&old.schema, &new.schema], holders.clone()));
            }
        }
    }
}

fn compare_presence(sides: [&Side; 2], pair: [Option<&Property>; 2], notes: &mut Notes<'_>) {
    // The API server fills in a default before it asks for what is required.
    let demand =
        |it: &Property| if it.schema.fact(Keyword::Default).is_some() { Impact::Review } else { Impact::Breaking };
    let describe = |at: usize, it: &Property| {
        Some(format!("{}{}", if it.required { "required " } else { "" }, spelled(sides[at], &it.schema)))
    };
    match pair {
        [Some(old), Some(new)] => {
            notes.flag(
                if new.required { demand(new) } else { Impact::Compatible },
                "required",
                old.required,
                new.required,
            );
        }
        [Some(old), None] => notes.add(Impact::Breaking, "field", describe(0, old), None),
        [None, Some(new)] => {
            notes.add(if new.required { demand(new) } else { Impact::Compatible }, "field", None, describe(1, new));
        }
        [None, None] => {}
    }
}

fn named(schema: &Schema) -> Option<&Gvk> {
    if let Reference::Type(gvk) = schema.reference.as_deref()? { Some(gvk) } else { None }
}

/// The schema that has the properties. There is none for a type that SDKs take from the official one.
fn shape<'s>(side: &'s Side, schema: &'s Schema) -> Option<&'s Schema> {
    match schema.reference {
        Some(_) => Some(&side.definitions.get(named(schema)?)?.schema),
        None => Some(schema),
    }
}

fn type_name(side: &Side, schema: &Schema) -> &'static str {
    let Some(schema) = shape(side, schema) else { return "object" };
    match schema.json_type {
        _ if schema.int_or_string => "int-or-string",
        Some(JsonType::Boolean) => "boolean",
        Some(JsonType::Integer) => "integer",
        Some(JsonType::Number) => "number",
        Some(JsonType::String) => "string",
        Some(JsonType::Array) => "array",
        Some(JsonType::Object) => "object",
        None if schema.items.is_some() => "array",
        None if schema.values().is_some() || !schema.properties.is_empty() => "object",
        None => "any",
    }
}

fn spelled(side: &Side, schema: &Schema) -> String {
    match (&schema.items, schema.values().filter(|_| schema.properties.is_empty())) {
        (Some(items), _) => format!("array of {}", spelled(side, items)),
        (None, Some(values)) => format!("map of {}", spelled(side, values)),
        (None, None) => type_name(side, schema).into(),
    }
}

/// A key that could be misread as several steps is quoted.
fn joined(path: &str, key: &str) -> String {
    if key.is_empty() || !key.chars().all(|c| c.is_alphanumeric() || "-_$/".contains(c)) {
        format!("{path}[{}]", serde_json::Value::from(key))
    } else if path.is_empty() {
        key.into()
    } else {
        format!("{path}.{key}")
    }
}

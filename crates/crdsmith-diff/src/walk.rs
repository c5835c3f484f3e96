//! Goes through two schemas of a Kind side by side.

use std::collections::{BTreeSet, HashMap, VecDeque};

use crdsmith_schema::{Gvk, JsonType, Keyword, Reference, Schema};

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
        let [Some(old), Some(new)] = shapes else {
            // An official type has no schema here to compare.
            let [old, new] =
                [0, 1].map(|at| Some(official(written[at]).unwrap_or_else(|| spelled(sides[at], written[at]))));
            notes.add(Impact::Review, "type", old, new);
            continue;
        };
        let names = written.map(named);
        if names.iter().all(Option::is_some) {
            let counts = [0, 1].map(|at| *places.entry((at, names[at])).and_modify(|count| *count += 1).or_insert(1));
            if counts.iter().any(|&count| count > MOST_PLACES) || holders.contains(&names) {
                continue;
            }
            holders.push(names);
            constraints::compare(old, new, notes);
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
        if path.is_empty() {
            compare_names([old, new], notes);
        }
        let keys = [old, new].into_iter().flat_map(|it| it.properties.iter().map(|it| &*it.name).chain(demanded(it)));
        for key in BTreeSet::from_iter(keys).into_iter().filter(|key| !path.is_empty() || !GIVEN.contains(key)) {
            notes.path = joined(&path, key);
            compare_presence(sides, [old, new], key, notes);
            let pair = [old, new].map(|it| it.property(key));
            if let [Some(old), Some(new)] = pair {
                pending.push_back((notes.path.clone(), [&old.schema, &new.schema], holders.clone()));
            }
        }
    }
}

/// Of `metadata`, a CRD may constrain the name alone.
fn compare_names(roots: [&Schema; 2], notes: &mut Notes<'_>) {
    let anything = Schema::default();
    for key in ["name", "generateName"] {
        let [old, new] = roots.map(|root| root.property("metadata")?.schema.property(key));
        let [old, new] = [old, new].map(|it| it.map_or(&anything, |it| &it.schema));
        notes.path = joined("metadata", key);
        constraints::compare(old, new, notes);
        constraints::compare_rules(old, new, notes);
    }
}

/// The API server fills in a default before it asks for what is required.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Need {
    Optional,
    Defaulted,
    Required,
}

fn compare_presence(sides: [&Side; 2], holders: [&Schema; 2], key: &str, notes: &mut Notes<'_>) {
    let pair = holders.map(|it| it.property(key));
    let needs = [0, 1].map(|at| match pair[at] {
        _ if !pair[at].is_some_and(|it| it.required) && !demanded(holders[at]).any(|it| it == key) => Need::Optional,
        Some(it) if it.schema.fact(Keyword::Default).is_some() => Need::Defaulted,
        _ => Need::Required,
    });
    let impact = match needs[1] {
        _ if needs[1] <= needs[0] => Impact::Compatible,
        Need::Required => Impact::Breaking,
        _ => Impact::Review,
    };
    let [old, new] = [0, 1].map(|at| {
        let need = if needs[at] == Need::Optional { "" } else { "required " };
        pair[at].map(|it| format!("{need}{}", spelled(sides[at], &it.schema)))
    });
    match pair {
        [Some(_), None] => notes.add(Impact::Breaking, "field", old, new),
        // Objects may already have the key, with a value of another type.
        [None, Some(_)] if holders[0].preserves_unknown => notes.add(impact.min(Impact::Review), "field", old, new),
        [None, Some(_)] => notes.add(impact, "field", old, new),
        _ => {
            let [old, new] = needs.map(|it| Some(["false", "true, with a default", "true"][it as usize].into()));
            notes.add(impact, "required", old, new);
        }
    }
}

fn demanded(schema: &Schema) -> impl Iterator<Item = &str> {
    schema.checks.0.iter().flat_map(|checks| &checks.required).map(String::as_str)
}

fn official(schema: &Schema) -> Option<String> {
    if let Reference::Official(name) = schema.reference.as_deref()? { Some(format!("{name:?}")) } else { None }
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

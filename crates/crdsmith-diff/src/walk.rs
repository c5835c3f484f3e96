//! Goes through two schemas of a Kind side by side.

use std::collections::{BTreeSet, HashMap, VecDeque};

use crdsmith_schema::{Gvk, JsonType, Keyword, Reference, Schema};

use crate::{Impact, Recorder, Side, constraints};

/// An SDK has its own types for these at the root, whatever the schema says.
const STANDARD_ROOT_KEYS: [&str; 3] = ["apiVersion", "kind", "metadata"];

/// At how many paths one named type is compared. A chain of types that each use the next twice has more paths than
/// anyone could read.
const MAX_VISITS: usize = 32;

/// Goes breadth first, so that a named type is compared at the paths nearest the root. A recursive type is not entered
/// again from inside itself.
pub(crate) fn compare(sides: [&Side; 2], roots: [&Schema; 2], recorder: &mut Recorder<'_>) {
    let mut visits = HashMap::new();
    let mut pending = VecDeque::from([(String::new(), roots, vec![[Some(recorder.gvk); 2]])]);
    while let Some((path, written @ [old, new], mut enclosing_types)) = pending.pop_front() {
        recorder.path.clone_from(&path);
        let resolved = [0, 1].map(|side| resolve(sides[side], written[side]));
        let types = [0, 1].map(|side| type_name(sides[side], written[side]));
        if types[0] != types[1] && !path.is_empty() {
            let [old, new] = [0, 1].map(|side| Some(describe_type(sides[side], written[side])));
            recorder.add(Impact::Breaking, "type", old, new);
            continue;
        }
        constraints::compare(old, new, recorder);
        let [Some(old), Some(new)] = resolved else {
            // An official type has no schema here to compare.
            let [old, new] = [0, 1]
                .map(|side| Some(official(written[side]).unwrap_or_else(|| describe_type(sides[side], written[side]))));
            recorder.add(Impact::Review, "type", old, new);
            continue;
        };
        let names = written.map(named);
        if names.iter().all(Option::is_some) {
            let counts =
                [0, 1].map(|side| *visits.entry((side, names[side])).and_modify(|count| *count += 1).or_insert(1));
            if counts.iter().any(|&count| count > MAX_VISITS) || enclosing_types.contains(&names) {
                continue;
            }
            enclosing_types.push(names);
            constraints::compare(old, new, recorder);
        }
        recorder.permission("x-kubernetes-preserve-unknown-fields", old.preserves_unknown, new.preserves_unknown);
        recorder.flag(Impact::Review, "x-kubernetes-embedded-resource", old.embedded, new.embedded);
        constraints::compare_rules(old, new, recorder);

        let (items, values) = ([old, new].map(|schema| schema.items.as_deref()), [old, new].map(Schema::values));
        for (aspect, step, pair) in [("items", "[]", items), ("additionalProperties", ".*", values)] {
            let [before, after] = [0, 1].map(|side| pair[side].map(|schema| describe_type(sides[side], schema)));
            match pair {
                [Some(old), Some(new)] => {
                    pending.push_back((format!("{path}{step}"), [old, new], enclosing_types.clone()))
                }
                [None, _] if aspect != "items" && !old.preserves_unknown => {
                    recorder.add(Impact::Compatible, aspect, before, after);
                }
                _ => recorder.add(Impact::Breaking, aspect, before, after),
            }
        }
        if path.is_empty() {
            compare_object_names([old, new], recorder);
        }
        let keys = [old, new]
            .into_iter()
            .flat_map(|schema| schema.properties.iter().map(|property| &*property.name).chain(also_required(schema)));
        for key in
            BTreeSet::from_iter(keys).into_iter().filter(|key| !path.is_empty() || !STANDARD_ROOT_KEYS.contains(key))
        {
            recorder.path = child_path(&path, key);
            compare_presence(sides, [old, new], key, recorder);
            let pair = [old, new].map(|schema| schema.property(key));
            if let [Some(old), Some(new)] = pair {
                pending.push_back((recorder.path.clone(), [&old.schema, &new.schema], enclosing_types.clone()));
            }
        }
    }
}

/// Within `metadata`, a CRD may constrain only `name` and `generateName`.
fn compare_object_names(roots: [&Schema; 2], recorder: &mut Recorder<'_>) {
    let anything = Schema::default();
    for key in ["name", "generateName"] {
        let [old, new] = roots.map(|root| root.property("metadata")?.schema.property(key));
        let [old, new] = [old, new].map(|property| property.map_or(&anything, |property| &property.schema));
        recorder.path = child_path("metadata", key);
        constraints::compare(old, new, recorder);
        constraints::compare_rules(old, new, recorder);
    }
}

/// Whether a user must give a field, from least to most demanding. The API server fills in defaults before it checks
/// `required`, so a required field with a default may be left out.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Presence {
    Optional,
    Defaulted,
    Required,
}

impl Presence {
    fn as_value_of_required(self) -> &'static str {
        match self {
            Self::Optional => "false",
            Self::Defaulted => "true, with a default",
            Self::Required => "true",
        }
    }
}

fn compare_presence(sides: [&Side; 2], parents: [&Schema; 2], key: &str, recorder: &mut Recorder<'_>) {
    let pair = parents.map(|schema| schema.property(key));
    let presence = [0, 1].map(|side| match pair[side] {
        _ if !pair[side].is_some_and(|property| property.required)
            && !also_required(parents[side]).any(|name| name == key) =>
        {
            Presence::Optional
        }
        Some(property) if property.schema.fact(Keyword::Default).is_some() => Presence::Defaulted,
        _ => Presence::Required,
    });
    let impact = match presence[1] {
        _ if presence[1] <= presence[0] => Impact::Compatible,
        Presence::Required => Impact::Breaking,
        _ => Impact::Review,
    };
    let [old, new] = [0, 1].map(|side| {
        let prefix = if presence[side] == Presence::Optional { "" } else { "required " };
        pair[side].map(|property| format!("{prefix}{}", describe_type(sides[side], &property.schema)))
    });
    match pair {
        [Some(_), None] => recorder.add(Impact::Breaking, "field", old, new),
        // Objects may already have the key, with a value of another type.
        [None, Some(_)] if parents[0].preserves_unknown => recorder.add(impact.min(Impact::Review), "field", old, new),
        [None, Some(_)] => recorder.add(impact, "field", old, new),
        _ => {
            let [old, new] = presence.map(|presence| Some(presence.as_value_of_required().into()));
            recorder.add(impact, "required", old, new);
        }
    }
}

/// The keys that are required under `allOf`, or that are required without being declared.
fn also_required(schema: &Schema) -> impl Iterator<Item = &str> {
    schema.checks.0.iter().flat_map(|checks| &checks.required).map(String::as_str)
}

fn official(schema: &Schema) -> Option<String> {
    if let Reference::Official(name) = schema.reference.as_deref()? { Some(format!("{name:?}")) } else { None }
}

fn named(schema: &Schema) -> Option<&Gvk> {
    if let Reference::Type(gvk) = schema.reference.as_deref()? { Some(gvk) } else { None }
}

/// Follows a `$ref`. There is no schema for a type that SDKs take from the official SDK.
fn resolve<'s>(side: &'s Side, schema: &'s Schema) -> Option<&'s Schema> {
    match schema.reference {
        Some(_) => Some(&side.definitions.get(named(schema)?)?.schema),
        None => Some(schema),
    }
}

fn type_name(side: &Side, schema: &Schema) -> &'static str {
    let Some(schema) = resolve(side, schema) else { return "object" };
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

/// Such as "array of string".
fn describe_type(side: &Side, schema: &Schema) -> String {
    match (&schema.items, schema.values().filter(|_| schema.properties.is_empty())) {
        (Some(items), _) => format!("array of {}", describe_type(side, items)),
        (None, Some(values)) => format!("map of {}", describe_type(side, values)),
        (None, None) => type_name(side, schema).into(),
    }
}

/// A key that could be misread as several steps is quoted.
fn child_path(path: &str, key: &str) -> String {
    if key.is_empty() || !key.chars().all(|c| c.is_alphanumeric() || "-_$/".contains(c)) {
        format!("{path}[{}]", serde_json::Value::from(key))
    } else if path.is_empty() {
        key.into()
    } else {
        format!("{path}.{key}")
    }
}

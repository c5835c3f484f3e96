//! Compares whether an object has a field, and whether a user must give it.

use std::collections::BTreeSet;

use crdsmith_schema::{Keyword, Schema};

use super::node::{Node, describe_type};
use super::recorder::Recorder;
use crate::change::Impact;

/// The keys that either object declares or requires.
pub(super) fn keys<'a>(objects: &[Node<'a>; 2]) -> BTreeSet<&'a str> {
    let of_object = |schema: &'a Schema| schema.properties.iter().map(|it| &*it.name).chain(also_required(schema));
    objects.iter().flat_map(|object| of_object(object.schema)).collect()
}

pub(super) fn compare(objects: &[Node<'_>; 2], key: &str, recorder: &mut Recorder<'_>) {
    let [old, new] = objects;
    let fields = [old, new].map(|object| object.schema.property(key).map(|property| &property.schema));
    let presence = [old, new].map(|object| Presence::of(object.schema, key));
    let impact = match presence[1] {
        _ if presence[1] <= presence[0] => Impact::Compatible,
        Presence::Required => Impact::Breaking,
        _ => Impact::Review,
    };
    let described = || {
        [0, 1].map(|side| {
            let prefix = if presence[side] == Presence::Optional { "" } else { "required " };
            fields[side].map(|field| format!("{prefix}{}", describe_type(field)))
        })
    };
    match fields {
        [Some(_), None] if !new.keeps_unknown => recorder.add(Impact::Breaking, "field", described()),
        [Some(field), None] => {
            let impact = if has_default(field) { impact.min(Impact::Review) } else { impact };
            recorder.constraint_because(impact, "field", described(), Some("the API server still keeps the key"));
        }
        [None, Some(_)] if old.keeps_unknown => {
            let note = "objects may already have this key, with another value";
            recorder.constraint_because(impact.min(Impact::Review), "field", described(), Some(note));
        }
        [None, Some(field)] if has_default(field) && new.keyword("maxProperties").next().is_some() => {
            let note = "its default counts towards maxProperties";
            recorder.constraint_because(impact.min(Impact::Review), "field", described(), Some(note));
        }
        [None, Some(_)] => recorder.constraint(impact, "field", described()),
        _ => recorder.constraint(impact, "required", presence.map(|presence| Some(presence.spelled().into()))),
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
    fn of(object: &Schema, key: &str) -> Self {
        let property = object.property(key);
        let is_required = property.is_some_and(|it| it.required) || also_required(object).any(|name| name == key);
        match property {
            _ if !is_required => Self::Optional,
            Some(property) if has_default(&property.schema) => Self::Defaulted,
            _ => Self::Required,
        }
    }

    /// As a value of `required` in a report.
    fn spelled(self) -> &'static str {
        match self {
            Self::Optional => "false",
            Self::Defaulted => "true, with a default",
            Self::Required => "true",
        }
    }
}

fn has_default(schema: &Schema) -> bool {
    schema.fact(Keyword::Default).is_some()
}

/// The keys that are required under `allOf`, or that are required without being declared.
fn also_required(schema: &Schema) -> impl Iterator<Item = &str> {
    schema.checks.0.iter().flat_map(|checks| &checks.required).map(String::as_str)
}

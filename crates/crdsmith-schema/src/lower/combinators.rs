//! Folds `allOf`, `anyOf` and `oneOf` into the schema beside them.
//!
//! A branch mostly constrains what is declared outside it, which no SDK says. What it alone declares becomes an
//! optional property.

use std::collections::BTreeMap;
use std::mem;

use crate::schema::{Checks, JsonType, Property, Schema, Undeclared};

/// `all` says that every branch holds at once, as under `allOf`.
pub(super) fn fold(base: &mut Schema, mut branches: Vec<Schema>, all: bool) {
    branches.iter().filter(|_| all).for_each(|branch| keep_checks(base, branch));
    if let Some(items) = &mut base.items {
        fold(items, branches.iter_mut().filter_map(|branch| Some(*branch.items.take()?)).collect(), all);
    }
    let is_object = match base.json_type {
        Some(json_type) => json_type == JsonType::Object,
        None if !base.properties.is_empty() => true,
        None => branches.iter().all(|branch| match branch.json_type {
            Some(json_type) => json_type == JsonType::Object,
            None => all || !branch.properties.is_empty(),
        }),
    };
    if !is_object || base.undeclared != Undeclared::Absent || branches.iter().all(|it| it.properties.is_empty()) {
        return;
    }
    let mut declared = BTreeMap::<Box<str>, Vec<Schema>>::new();
    for property in branches.into_iter().flat_map(|branch| branch.properties) {
        declared.entry(property.name).or_default().push(property.schema);
    }
    let mut properties = mem::take(&mut base.properties).into_vec();
    for property in &mut properties {
        if let Some(variants) = declared.remove(&property.name) {
            fold(&mut property.schema, variants, all);
        }
    }
    let adopted = declared.into_iter().map(|(name, variants)| {
        let conditional = !all || variants.iter().any(|variant| variant.conditional);
        Property { name, required: false, schema: Schema { conditional, ..unite(variants, all) } }
    });
    properties.extend(adopted);
    properties.sort_by(|a, b| a.name.cmp(&b.name));
    base.properties = properties.into();
}

fn keep_checks(base: &mut Schema, branch: &Schema) {
    let mut checks = branch.checks.0.as_deref().cloned().unwrap_or_default();
    checks.facts.extend_from_slice(&branch.facts);
    checks.required.extend(branch.properties.iter().filter(|it| it.required).map(|it| it.name.to_string()));
    if checks != Checks::default() {
        let own = base.checks_mut();
        own.rules.append(&mut checks.rules);
        own.facts.append(&mut checks.facts);
        own.required.append(&mut checks.required);
    }
}

/// A schema that admits the values of several declarations of one property.
fn unite(mut variants: Vec<Schema>, all: bool) -> Schema {
    variants.dedup();
    if all && variants.iter().any(|variant| variant.json_type.is_some()) {
        variants.retain(|variant| variant.json_type.is_some() || !variant.properties.is_empty());
    }
    if variants.len() == 1 {
        return variants.swap_remove(0);
    }
    let first = variants.first().and_then(|variant| variant.json_type);
    let mut united = Schema {
        json_type: first.filter(|_| variants.iter().all(|variant| variant.json_type == first)),
        nullable: variants.iter().any(|variant| variant.nullable),
        preserves_unknown: variants.iter().any(|it| it.preserves_unknown || it.undeclared != Undeclared::Absent),
        ..Schema::default()
    };
    fold(&mut united, variants, all);
    united
}

//! Folds `allOf`, `anyOf` and `oneOf` into the schema beside them.
//!
//! A branch mostly constrains properties that are declared outside the branch, and no SDK shows such constraints. A
//! property that only a branch declares becomes an optional property.

use std::collections::BTreeMap;
use std::mem;

use crate::schema::{Checks, JsonType, Property, Schema, Undeclared};

/// Under `allOf` every branch applies at once. Under `anyOf` and `oneOf` the branches are alternatives.
pub(super) fn fold(base: &mut Schema, mut branches: Vec<Schema>, is_all_of: bool) {
    if is_all_of {
        branches.iter().for_each(|branch| keep_checks(base, branch));
    }
    if let Some(items) = &mut base.items {
        fold(items, branches.iter_mut().filter_map(|branch| Some(*branch.items.take()?)).collect(), is_all_of);
    }
    let is_object = match base.json_type {
        Some(json_type) => json_type == JsonType::Object,
        None if !base.properties.is_empty() => true,
        None => branches.iter().all(|branch| match branch.json_type {
            Some(json_type) => json_type == JsonType::Object,
            None => is_all_of || !branch.properties.is_empty(),
        }),
    };
    if !is_object || base.undeclared != Undeclared::Absent || branches.iter().all(|branch| branch.properties.is_empty())
    {
        return;
    }
    let mut declared = BTreeMap::<Box<str>, Vec<Schema>>::new();
    for property in branches.into_iter().flat_map(|branch| branch.properties) {
        declared.entry(property.name).or_default().push(property.schema);
    }
    let mut properties = mem::take(&mut base.properties).into_vec();
    for property in &mut properties {
        if let Some(variants) = declared.remove(&property.name) {
            fold(&mut property.schema, variants, is_all_of);
        }
    }
    let adopted = declared.into_iter().map(|(name, variants)| {
        let conditional = !is_all_of || variants.iter().any(|variant| variant.conditional);
        Property { name, required: false, schema: Schema { conditional, ..unite(variants, is_all_of) } }
    });
    properties.extend(adopted);
    properties.sort_by(|a, b| a.name.cmp(&b.name));
    base.properties = properties.into();
}

/// Adds the constraints of a branch of `allOf` to the checks of the schema beside it.
fn keep_checks(base: &mut Schema, branch: &Schema) {
    let mut checks = branch.checks.0.as_deref().cloned().unwrap_or_default();
    checks.facts.extend_from_slice(&branch.facts);
    checks.required.extend(
        branch.properties.iter().filter(|property| property.required).map(|property| property.name.to_string()),
    );
    if checks != Checks::default() {
        let own = base.checks_mut();
        own.rules.append(&mut checks.rules);
        own.facts.append(&mut checks.facts);
        own.required.append(&mut checks.required);
    }
}

/// A schema that admits the values of several declarations of one property.
fn unite(mut variants: Vec<Schema>, is_all_of: bool) -> Schema {
    variants.dedup();
    if is_all_of && variants.iter().any(|variant| variant.json_type.is_some()) {
        variants.retain(|variant| variant.json_type.is_some() || !variant.properties.is_empty());
    }
    if variants.len() == 1 {
        return variants.swap_remove(0);
    }
    let first = variants.first().and_then(|variant| variant.json_type);
    let mut united = Schema {
        json_type: first.filter(|_| variants.iter().all(|variant| variant.json_type == first)),
        nullable: variants.iter().any(|variant| variant.nullable),
        preserves_unknown: variants
            .iter()
            .any(|variant| variant.preserves_unknown || variant.undeclared != Undeclared::Absent),
        ..Schema::default()
    };
    fold(&mut united, variants, is_all_of);
    united
}

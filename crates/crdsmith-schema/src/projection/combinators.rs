//! Folds `allOf`, `anyOf` and `oneOf` into the schema beside them.
//!
//! A branch mostly constrains properties that are declared outside the branch. Every valid value follows every branch
//! of `allOf`, so `required` and `enum` there count as if they stood outside. No SDK shows the other constraints. A
//! property that only a branch declares becomes a property too.

use std::collections::{BTreeMap, HashSet};
use std::mem;

use serde_json::Value;

use crate::schema::{Checks, Fact, JsonType, Keyword, Property, Schema, Undeclared};
use crate::yaml::Node;

/// Under `allOf` every branch applies at once. Under `anyOf` and `oneOf` the branches are alternatives.
pub(super) fn fold(base: &mut Schema, mut branches: Vec<Schema>, is_all_of: bool) {
    if is_all_of {
        for branch in &branches {
            keep_checks(base, branch);
            narrow_enum(base, branch);
        }
    }
    if let Some(items) = &mut base.items {
        fold(items, branches.iter_mut().filter_map(|branch| Some(*branch.items.take()?)).collect(), is_all_of);
    }
    fold_properties(base, branches, is_all_of);
    for name in base.checks.0.iter().flat_map(|checks| &checks.required) {
        if let Ok(index) = base.properties.binary_search_by(|property| (*property.name).cmp(name)) {
            base.properties[index].required = true;
        }
    }
}

fn fold_properties(base: &mut Schema, branches: Vec<Schema>, is_all_of: bool) {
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
        own.facts.append(&mut checks.facts);
        own.required.append(&mut checks.required);
    }
}

/// Leaves in the schema's `enum` only what a branch of `allOf` allows too.
fn narrow_enum(base: &mut Schema, branch: &Schema) {
    let members = |schema: &Schema| {
        let members: Vec<Value> = serde_json::from_str(schema.fact(Keyword::Enum)?).ok()?;
        (!members.is_empty()).then_some(members)
    };
    let Some(mut allowed) = members(branch) else { return };
    // An API server checks `null` against the schema's own `enum`, but against no branch.
    if base.nullable && !allowed.contains(&Value::Null) {
        allowed.push(Value::Null);
    }
    if let Some(own) = members(base) {
        let in_branch: HashSet<&Value> = allowed.iter().collect();
        allowed = own.into_iter().filter(|member| in_branch.contains(member)).collect();
    }
    let mut facts = mem::take(&mut base.facts).into_vec();
    facts.retain(|fact| fact.keyword != Keyword::Enum);
    facts.push(Fact { keyword: Keyword::Enum, json: Node::from(Value::Array(allowed)).to_string().into() });
    facts.sort_by_key(|fact| fact.keyword);
    base.facts = facts.into();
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

//! Finds the types that have one shape.

use std::hash::{Hash, Hasher};

use foldhash::{HashMap, HashMapExt};

use crate::{Enum, Field, Literal, NamedType, ShapeId, Type};

/// Gives equal types the same shape. A resource's body keeps its own.
pub(crate) fn share(rows: &mut [NamedType<'_>]) {
    let mut shapes: Vec<_> = rows.iter().map(|row| row.shape).collect();
    let mut known = HashMap::with_capacity(rows.len() / 2);
    // A row comes before those inside it, so going backwards meets a field's type before the field.
    for (index, row) in rows.iter().enumerate().rev().filter(|(_, row)| row.parent.is_some()) {
        let inner = row.fields.iter().filter_map(|field| Some(shapes[field.ty.named()?.0])).collect();
        let key = Key { fields: &row.fields, inner, open: row.open, choices: row.choices.as_deref() };
        shapes[index] = *known.entry(key).or_insert(row.shape);
    }
    for (row, shape) in rows.iter_mut().zip(shapes) {
        row.shape = shape;
    }
    drop_disputed_rule_messages(rows);
}

/// CEL rules do not tell shapes apart, since a program may rely on two types being one. So the type that stands for a
/// shape keeps a field's messages only if they hold wherever the shape is used.
fn drop_disputed_rule_messages(rows: &mut [NamedType<'_>]) {
    for index in 0..rows.len() {
        let shape = rows[index].shape;
        let Ok([row, shared]) = rows.get_disjoint_mut([index, shape.0]) else { continue };
        for (field, shared_field) in row.fields.iter().zip(&mut shared.fields) {
            if field.doc != shared_field.doc {
                shared_field.doc = shared_field.doc.without_rule_messages();
            }
        }
    }
}

/// What two types of one shape have in common.
struct Key<'r> {
    fields: &'r [Field<'r>],
    /// The shapes of the named types in `fields`, in order.
    inner: Vec<ShapeId>,
    open: bool,
    choices: Option<&'r Enum>,
}

impl Hash for Key<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.inner.hash(state);
        self.choices.map(|choices| &choices.values).hash(state);
        for field in self.fields {
            (field.key, field.doc.without_rule_messages()).hash(state);
        }
    }
}

impl PartialEq for Key<'_> {
    fn eq(&self, other: &Self) -> bool {
        let same = |(a, b): (&Field<'_>, &Field<'_>)| {
            (a.key, a.required, a.doc.without_rule_messages()) == (b.key, b.required, b.doc.without_rule_messages())
                && same_but_for_names(&a.ty, &b.ty)
        };
        (&self.inner, self.open) == (&other.inner, other.open)
            && self.choices.map(content) == other.choices.map(content)
            && self.fields.len() == other.fields.len()
            && self.fields.iter().zip(other.fields).all(same)
    }
}

impl Eq for Key<'_> {}

fn same_but_for_names(a: &Type, b: &Type) -> bool {
    match (a, b) {
        (Type::Named(_), Type::Named(_)) | (Type::Open(_), Type::Open(_)) => true,
        (Type::Enum(a), Type::Enum(b)) => content(a) == content(b),
        (Type::List(a), Type::List(b)) | (Type::Map(a), Type::Map(b)) | (Type::Nullable(a), Type::Nullable(b)) => {
            same_but_for_names(a, b)
        }
        _ => a == b,
    }
}

fn content(choices: &Enum) -> (&Type, &[Literal]) {
    (&choices.base, &choices.values)
}

//! Marks the types that resources' inputs and outputs lead to.

use crate::{NamedType, Resource, Role, Side, Type, TypeId};

/// Which fields a walk over the types follows.
#[derive(Clone, Copy)]
struct Walk {
    /// Whether it starts from a resource's `status` too.
    with_root_status: bool,
    /// The object that a field's type leads to.
    follow: fn(&Type) -> Option<TypeId>,
}

pub(crate) fn mark(resources: &[Resource<'_>], types: &mut [NamedType<'_>]) {
    let inputs = reached(resources, types, Walk { with_root_status: false, follow: Type::named });
    let outputs = reached(resources, types, Walk { with_root_status: true, follow: |ty| ty.named_on(Side::Output) });
    let any_outputs = reached(resources, types, Walk { with_root_status: true, follow: Type::named });
    for (index, named) in types.iter_mut().enumerate() {
        named.is_input = inputs[index];
        named.is_output = outputs[index];
        named.is_any_output = any_outputs[index];
    }
}

/// For each type, whether the walk leads to it from a resource or from the target of a `$ref`.
fn reached(resources: &[Resource<'_>], types: &[NamedType<'_>], walk: Walk) -> Vec<bool> {
    let mut reached = vec![false; types.len()];
    let mut pending: Vec<_> = (0..types.len()).filter(|&index| types[index].is_referenced).map(TypeId).collect();
    for resource in resources {
        push_field_types(&types[resource.body.0], types, walk, &mut pending);
    }
    // An object inside another, such as an item of a List, has its `status` on both sides.
    let nested_walk = Walk { with_root_status: true, ..walk };
    while let Some(id) = pending.pop() {
        if !reached[id.0] {
            reached[id.0] = true;
            push_field_types(&types[id.0], types, nested_walk, &mut pending);
        }
    }
    reached
}

fn push_field_types(parent: &NamedType<'_>, types: &[NamedType<'_>], walk: Walk, pending: &mut Vec<TypeId>) {
    let fields = parent.fields.iter().filter(|field| walk.with_root_status || !field.output_only);
    for id in fields.filter_map(|field| (walk.follow)(&field.ty)) {
        pending.push(id);
        // See `crd2pulumi::is_taken_for_a_twin`. People still look for the plain types inside such a type.
        if parent.role == Role::Plain && types[id.0].role == Role::Patch {
            pending.extend(types[id.0].counterpart);
        }
    }
}

//! Marks the types that resources' inputs and outputs lead to.

use crate::api::{NamedType, Resource, Role, TypeId};

pub(crate) fn mark(resources: &[Resource<'_>], types: &mut [NamedType<'_>]) {
    let inputs = reached(resources, types, false);
    let outputs = reached(resources, types, true);
    for (named, flags) in types.iter_mut().zip(inputs.into_iter().zip(outputs)) {
        (named.is_input, named.is_output) = flags;
    }
}

fn reached(resources: &[Resource<'_>], types: &[NamedType<'_>], as_output: bool) -> Vec<bool> {
    let mut reached = vec![false; types.len()];
    let mut pending = Vec::new();
    for resource in resources {
        push_inner(&types[resource.body.0], types, as_output, &mut pending);
    }
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut reached[id.0], true) {
            push_inner(&types[id.0], types, true, &mut pending);
        }
    }
    reached
}

fn push_inner(holder: &NamedType<'_>, types: &[NamedType<'_>], with_status: bool, pending: &mut Vec<TypeId>) {
    let fields = holder.fields.iter().filter(|field| with_status || !field.output_only);
    for id in fields.filter_map(|field| field.ty.named()) {
        pending.push(id);
        // A plain type whose name ends in `Patch` refers to twins, but people still look for the plain names.
        if holder.role == Role::Plain && types[id.0].role == Role::Patch {
            pending.extend(types[id.0].counterpart);
        }
    }
}

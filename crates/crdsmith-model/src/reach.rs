//! Marks the types that resources' inputs and outputs lead to.

use crate::api::{NamedType, Resource, Role, Side, Type, TypeId};

/// The object that a field's type leads to.
type Step = fn(&Type) -> Option<TypeId>;

pub(crate) fn mark(resources: &[Resource<'_>], types: &mut [NamedType<'_>]) {
    let inputs = reached(resources, types, false, Type::named);
    let outputs = reached(resources, types, true, |ty| ty.named_on(Side::Output));
    let any_outputs = reached(resources, types, true, Type::named);
    for (index, named) in types.iter_mut().enumerate() {
        (named.is_input, named.is_output, named.is_any_output) = (inputs[index], outputs[index], any_outputs[index]);
    }
}

fn reached(resources: &[Resource<'_>], types: &[NamedType<'_>], as_output: bool, step: Step) -> Vec<bool> {
    let mut reached = vec![false; types.len()];
    let mut pending: Vec<_> = (0..types.len()).filter(|&index| types[index].is_held).map(TypeId).collect();
    for resource in resources {
        push_inner(&types[resource.body.0], types, as_output, step, &mut pending);
    }
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut reached[id.0], true) {
            push_inner(&types[id.0], types, true, step, &mut pending);
        }
    }
    reached
}

fn push_inner(
    holder: &NamedType<'_>,
    types: &[NamedType<'_>],
    with_status: bool,
    step: Step,
    pending: &mut Vec<TypeId>,
) {
    let fields = holder.fields.iter().filter(|field| with_status || !field.output_only);
    for id in fields.filter_map(|field| step(&field.ty)) {
        pending.push(id);
        // A plain type whose name ends in `Patch` refers to twins, but people still look for the plain names.
        if holder.role == Role::Plain && types[id.0].role == Role::Patch {
            pending.extend(types[id.0].counterpart);
        }
    }
}

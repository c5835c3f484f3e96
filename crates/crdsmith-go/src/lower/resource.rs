//! Decides the outputs of a resource, and whether it has a field for undeclared root properties.

use crdsmith_emit::{Claim, Fallback, Scope, is_resource_identity};
use crdsmith_model::{Api, Resource, Role};

use super::types::{GoType, fits_struct_tag};
use crate::lowered::{GoResource, PackageNames, ResourceNames, ResourceOutput, StructField};

const OTHER_PROPERTIES: &str = "OtherProperties";

/// `fields` are the fields of the resource's body.
pub(super) fn lower<'a>(
    api: &'a Api<'a>,
    package_names: &PackageNames<'_>,
    model: &'a Resource<'a>,
    names: ResourceNames,
    fields: &[StructField<'_>],
) -> GoResource<'a> {
    let mut outputs = Vec::with_capacity(fields.len());
    // Pulumi fills `id` and `urn` with the resource's own identity. A second output with such a tag would never resolve.
    for (field_index, field) in fields.iter().enumerate().filter(|(_, field)| !is_resource_identity(field.model.key)) {
        let is_optional = model.role == Role::Patch || field.model.is_root_status;
        let ty = GoType::of(api, package_names, &field.model.ty, is_optional).spell(package_names);
        outputs.push(ResourceOutput { field_index, is_optional, ty });
    }
    let body = &api[model.body];
    let has_keys_without_field = body.open || !body.fields.iter().all(|field| fits_struct_tag(field.key));
    let other_properties = has_keys_without_field.then(|| name_other_properties(fields));
    GoResource { model, names, outputs, other_properties }
}

fn name_other_properties(fields: &[StructField<'_>]) -> String {
    let taken: Vec<&str> = fields.iter().map(|field| &*field.name).collect();
    let fallback = |_| Fallback { second: format!("{OTHER_PROPERTIES}_"), identity: String::new() };
    let mut settled = Scope::new(&taken).settle(vec![Claim::new(OTHER_PROPERTIES)], fallback);
    settled.pop().map(|settled| settled.name.into()).unwrap_or_default()
}

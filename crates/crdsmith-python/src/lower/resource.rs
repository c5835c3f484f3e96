//! Lowers a resource to the module that declares its class and its arguments.

use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_emit::{Warning, is_resource_identity};
use crdsmith_model::{Api, Resource, Role};

use super::layout::SideLayout;
use super::members::{self, MemberOwner};
use super::names::ResourceNames;
use super::reserved::{renamed_keyword, shadowed_by};
use crate::lowered::{ClassMember, ResourceMember, ResourceModule};

/// `layouts` are the layouts of the input types and of the output types.
pub(super) fn lower<'a>(
    api: &'a Api<'a>,
    model: &'a Resource<'a>,
    ResourceNames { class, args, stem }: ResourceNames,
    layouts: &[SideLayout<'_>; 2],
    warnings: &mut Vec<Warning>,
) -> ResourceModule<'a> {
    let mut members = Vec::new();
    for member in members::of_class(&api[model.body], MemberOwner::Resource) {
        let has_output = !is_resource_identity(&member.name);
        if !has_output && model.role == Role::Plain {
            warnings.push(unreadable_property(model, &member));
        }
        members.push(ResourceMember {
            renamed_keyword: renamed_keyword(&member.name),
            has_output,
            is_optional_output: member.field.is_root_status || model.role == Role::Patch,
            member,
        });
    }
    let member_names = members.iter().map(|property| &*property.member.name);
    let shadowed = shadowed_by(member_names.chain([&*class]));
    let [inputs_module, outputs_module] = layouts.each_ref().map(|layout| layout.stem_of_kind(model.body).to_owned());
    ResourceModule { model, stem, class, args, members, inputs_module, outputs_module, shadowed }
}

fn unreadable_property(resource: &Resource<'_>, ClassMember { name, field }: &ClassMember<'_>) -> Warning {
    let diagnostic = Diagnostic::warning(
        codes::PROPERTY_NOT_READABLE,
        format!("Python sends the root property `{}`, but a resource's `{name}` is Pulumi's own", field.key),
        "a program cannot read the property back, so keep the value that it sets",
    );
    Warning::new(resource.gvk, diagnostic.at_property(field.key.to_owned()))
}

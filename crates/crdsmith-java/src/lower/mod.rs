//! Turns one version of the model into a [`JavaApi`]. Every name is decided here.

mod limits;
mod members;
pub(crate) mod names;
pub(crate) mod packages;
mod types;

use std::rc::Rc;

use crdsmith_emit::{Warning, constant_names};
use crdsmith_model::{Enum, NamedType, Resource, Side, Type, TypeId};

use self::names::{ClassNames, ResourceNames};
use self::types::FileScope;
use crate::lowered::{JavaApi, JavaClass, JavaEnum, JavaMember, ObjectClasses, ResourceClasses};

/// Gives each class that `names` has named its members and their types.
pub(crate) fn lower<'a>(names: &ClassNames<'a>, warnings: &mut Vec<Warning>) -> JavaApi<'a> {
    let api = names.api;
    let mut resources = Vec::with_capacity(api.resources.len());
    for (resource, resource_names) in api.resources.iter().zip(&names.resources) {
        limits::warn(&api[resource.body], warnings);
        resources.push(lower_resource(names, resource, resource_names));
    }
    let mut objects = Vec::new();
    for (id, object) in api.types().filter(|(_, named)| named.is_input || named.is_output) {
        if !object.is_body {
            limits::warn(object, warnings);
        }
        objects.push(lower_object(names, id, object));
    }
    let enums = api.enums().map(|(id, choices)| lower_enum(names, id, choices)).collect();
    JavaApi { model: api, resources, objects, enums }
}

fn lower_resource<'a>(
    names: &ClassNames<'a>,
    resource: &'a Resource<'a>,
    ResourceNames { class, args }: &ResourceNames,
) -> ResourceClasses<'a> {
    let body = &names.api[resource.body];

    let arguments = members::of_object(body).into_iter().filter(|member| !member.field.output_only).collect();
    let args_class = lower_class(FileScope::new(names, args, Side::Input), arguments);

    let mut scope = FileScope::new(names, class, Side::Output);
    scope.reserve(args);
    let members = members::of_resource(body);
    let member_types = scope.types_of(&members);
    let base_class = scope.base_class();
    let class = JavaClass { file: scope.finish(), members: members.into(), member_types };

    ResourceClasses { model: resource, body, class, args: args_class, base_class }
}

fn lower_object<'a>(names: &ClassNames<'a>, id: TypeId, object: &'a NamedType<'a>) -> ObjectClasses<'a> {
    let members: Rc<[JavaMember<'a>]> = members::of_object(object).into();
    let class_on = |side: Side| {
        side.has(object).then(|| lower_class(FileScope::new(names, names.of(id, side), side), Rc::clone(&members)))
    };
    ObjectClasses { id, model: object, input: class_on(Side::Input), output: class_on(Side::Output) }
}

fn lower_class<'a>(mut scope: FileScope<'_>, members: Rc<[JavaMember<'a>]>) -> JavaClass<'a> {
    let member_types = scope.types_of(&members);
    JavaClass { file: scope.finish(), members, member_types }
}

fn lower_enum<'a>(names: &ClassNames<'a>, id: TypeId, choices: &'a Enum) -> JavaEnum<'a> {
    JavaEnum {
        id,
        model: &names.api[id],
        file: FileScope::new(names, names.of(id, Side::Input), Side::Input).finish(),
        is_text: choices.base == Type::String,
        constants: constant_names(&choices.values, &[]).into_iter().zip(&choices.values).collect(),
    }
}

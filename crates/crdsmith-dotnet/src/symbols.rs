//! Lists the public names of a [`CsharpApi`] in the form that all languages share.

use crdsmith_emit::{SpelledMember, Symbol, SymbolTable, is_resource_identity};
use crdsmith_model::Side;

use crate::lowered::{CsharpApi, CsharpClass, KindFile, ObjectClasses};
use crate::print::declared_type;

pub(crate) fn list(api: &CsharpApi<'_>, table: &mut SymbolTable<'_>) {
    for file in &api.files {
        for object in &file.objects {
            list_object(api, file, object, table);
        }
        for csharp_enum in &file.enums {
            let constants = csharp_enum.constants.iter().map(|(name, _)| name.clone());
            table.enumeration(csharp_enum.id, Symbol::new(&api.resource_namespace, &csharp_enum.name), constants);
        }
    }
}

fn list_object(api: &CsharpApi<'_>, file: &KindFile<'_>, object: &ObjectClasses<'_>, table: &mut SymbolTable<'_>) {
    if let Some(args) = &object.args {
        let args_symbol = Symbol::new(&file.input_namespace, &args.name);
        if let Some(resource) = &object.resource {
            let is_carried = |member: &SpelledMember<'_>| !is_resource_identity(member.field.key);
            table.resource(
                resource.model,
                Symbol::new(&api.resource_namespace, &resource.class.name),
                outputs(object, &resource.class).filter(is_carried),
                args_symbol.clone(),
                inputs(object, args),
            );
            table.unsent_args(resource.model, is_resource_identity);
        }
        if object.model.is_input {
            table.object(object.id, Side::Input, args_symbol, inputs(object, args));
        }
    }
    if let Some(output) = &object.output {
        let symbol = Symbol::new(&file.output_namespace, &output.name);
        table.object(object.id, Side::Output, symbol, outputs(object, output));
    }
}

fn inputs<'a>(object: &'a ObjectClasses<'a>, class: &'a CsharpClass) -> impl Iterator<Item = SpelledMember<'a>> {
    let arguments = object.typed_members(class).filter(|(member, _)| !member.field.output_only);
    arguments.map(|(member, ty)| SpelledMember {
        field: member.field,
        name: member.name.clone(),
        related: Vec::new(),
        spelled_type: declared_type(member, ty).concat(),
        required: member.field.needs_value(),
    })
}

/// No output's type is nullable. An output that is absent has the default value of its type.
fn outputs<'a>(object: &'a ObjectClasses<'a>, class: &'a CsharpClass) -> impl Iterator<Item = SpelledMember<'a>> {
    object.typed_members(class).map(|(member, ty)| SpelledMember {
        field: member.field,
        name: member.name.clone(),
        related: Vec::new(),
        spelled_type: ty.to_owned(),
        required: true,
    })
}

//! Lists the public names of a [`JavaApi`] in the form that all languages share.
//!
//! An input's type is that of its plain value, since every setter also takes an `Output` of that type. An output's
//! type is what its getter returns.

use crdsmith_emit::{SpelledMember, Symbol, SymbolTable, is_resource_identity};
use crdsmith_model::{Side, Type};

use crate::library::LibraryClass;
use crate::lowered::{JavaApi, JavaClass, JavaMember, JavaType, ResourceClasses, SourceFile};
use crate::print::Imports;

pub(crate) fn list(api: &JavaApi<'_>, table: &mut SymbolTable<'_>) {
    for resource in &api.resources {
        let ResourceClasses { model, class, args, .. } = resource;
        table.resource(model, symbol(&class.file), resource_outputs(resource), symbol(&args.file), inputs(args));
        table.unsent_args(model, is_resource_identity);
    }
    for object in &api.objects {
        if let Some(class) = &object.input {
            table.object(object.id, Side::Input, symbol(&class.file), inputs(class));
        }
        if let Some(class) = &object.output {
            table.object(object.id, Side::Output, symbol(&class.file), outputs(class));
        }
    }
    for java_enum in &api.enums {
        let constants = java_enum.constants.iter().map(|(name, _)| name.clone());
        table.enumeration(java_enum.id, symbol(&java_enum.file), constants);
    }
}

fn symbol(file: &SourceFile) -> Symbol {
    Symbol::new(&*file.class.package, &file.class.simple)
}

fn inputs<'a>(class: &'a JavaClass<'a>) -> impl Iterator<Item = SpelledMember<'a>> {
    let imports = Imports::new(&class.file);
    class.typed_members().map(move |(member, ty)| {
        // The class sets `apiVersion` and `kind` itself.
        let is_fixed = matches!(member.field.ty, Type::Constant(_));
        spelled_member(member, imports.spell(ty), member.field.needs_value() && !is_fixed)
    })
}

fn outputs<'a>(class: &'a JavaClass<'a>) -> impl Iterator<Item = SpelledMember<'a>> {
    let imports = Imports::new(&class.file);
    class.typed_members().map(move |(member, ty)| {
        let is_present = ty.collection_class().is_some() || member.field.needs_value();
        spelled_member(member, getter_type(&imports, ty, is_present), is_present)
    })
}

fn resource_outputs<'a>(resource: &'a ResourceClasses<'a>) -> impl Iterator<Item = SpelledMember<'a>> {
    let imports = Imports::new(&resource.class.file);
    resource.class.typed_members().map(move |(member, ty)| {
        let is_present = !resource.is_optional(member.field);
        let output = format!("{}<{}>", imports.class(LibraryClass::Output), getter_type(&imports, ty, is_present));
        spelled_member(member, output, is_present)
    })
}

fn getter_type(imports: &Imports<'_>, ty: &JavaType, is_present: bool) -> String {
    let value = imports.spell(ty);
    if is_present { value } else { format!("{}<{value}>", imports.class(LibraryClass::Optional)) }
}

fn spelled_member<'a>(member: &JavaMember<'a>, spelled_type: String, required: bool) -> SpelledMember<'a> {
    SpelledMember { field: member.field, name: member.method.to_string(), related: Vec::new(), spelled_type, required }
}

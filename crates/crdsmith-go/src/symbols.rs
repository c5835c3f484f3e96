//! Lists the public names of a lowered package in the form that all languages share.
//!
//! The input side of an object is its struct `FooArgs`, and the output side is its plain struct `Foo`.

use crdsmith_emit::{SpelledMember, Symbol, SymbolTable};
use crdsmith_model::{Side, TypeId};

use crate::lower::types::{GoType, is_typed_as_struct};
use crate::lowered::{GoPackage, GoResource, ResourceNames, TypeIdentifiers, Wrapper, wrapped_stem};

pub(crate) fn list(package: &GoPackage<'_>, table: &mut SymbolTable<'_>) {
    for resource in package.files.iter().flat_map(|file| &file.resources) {
        list_resource(package, resource, table);
    }
    for ((scalar, wrappers), stem) in &package.names.deep_stems {
        table.collection(&symbol(package, scalar.plain(), Vec::new()), wrapped_stem("", wrappers), stem);
    }
    for (id, named) in package.api.types() {
        let names = &package.names[id];
        let element = [&*names.name, if named.choices.is_some() { "" } else { "Args" }].concat();
        for container in names.containers.iter().filter(|container| !container.is_pointer()) {
            let wrappers = wrapped_stem("", &container.wrappers);
            table.collection(&symbol(package, &element, Vec::new()), wrappers, &container.stem);
        }
        if named.choices.is_some() {
            let related = [input_names(names, false), output_names(names)].concat();
            table.enumeration(id, symbol(package, &names.name, related), names.constants.iter().cloned());
        } else if is_typed_as_struct(package.api, id) {
            let args = symbol(package, &format!("{}Args", names.name), input_names(names, true));
            table.object(id, Side::Input, args, members(package, id, Side::Input));
            let plain = symbol(package, &names.name, output_names(names));
            table.object(id, Side::Output, plain, members(package, id, Side::Output));
        }
    }
}

fn list_resource(package: &GoPackage<'_>, resource: &GoResource<'_>, table: &mut SymbolTable<'_>) {
    let ResourceNames { class, constructor, getter, args, state, input, output, array, map } = &resource.names;
    let mut related = [constructor, getter, state, input, output].map(String::clone).to_vec();
    for collection in [array, map] {
        related.extend(["", "Input", "Output"].map(|suffix| format!("{collection}{suffix}")));
    }

    let body = resource.model.body;
    let outputs = resource.outputs.iter().map(|output| {
        let field = &package.fields[body.index()][output.field_index];
        SpelledMember {
            field: field.model,
            name: field.name.clone(),
            related: vec![field.accessor().to_owned()],
            spelled_type: output.ty.output().concat(),
            required: !output.is_optional,
        }
    });
    let inputs = members(package, body, Side::Input).into_iter().filter(|member| !member.field.output_only);
    table.resource(resource.model, symbol(package, class, related), outputs, symbol(package, args, Vec::new()), inputs);
    table.other_properties(resource.model, resource.other_properties.clone());
}

/// The members of a struct or of an alias. An alias has the field names of the struct that it stands for, but its
/// types are spelled with the names of its own nested types, which do not depend on how types are shared.
fn members<'a>(package: &GoPackage<'a>, id: TypeId, side: Side) -> Vec<SpelledMember<'a>> {
    let GoPackage { api, names, fields, .. } = package;
    let own_fields = &fields[id.index()];
    let declared = if own_fields.is_empty() { &fields[names[id].declaration.index()] } else { own_fields };

    let mut members = Vec::with_capacity(declared.len());
    for field in &api[id].fields {
        // A key that does not fit a struct tag has no field.
        let Ok(index) = declared.binary_search_by_key(&field.key, |declared| declared.model.key) else { continue };
        let required = field.needs_value();
        let ty = GoType::of(api, names, &field.ty, !required).spell(names);
        let spelled_type = if side == Side::Input { ty.input().concat() } else { ty.plain };
        let declared = &declared[index];
        let mut related = Vec::new();
        if side == Side::Output {
            related.push(declared.accessor().to_owned());
            related.extend(names[id].container(&[Wrapper::Pointer]).map(|_| declared.pointer_accessor().to_owned()));
        }
        members.push(SpelledMember { field, name: declared.name.clone(), related, spelled_type, required });
    }
    members
}

/// `FooInput`, `FooPtrInput`, `FooArray`, `FooArrayInput` and so on. Only a struct has the function `FooPtr`.
fn input_names(names: &TypeIdentifiers<'_>, is_struct: bool) -> Vec<String> {
    let mut all = vec![format!("{}Input", names.name)];
    for container in &names.containers {
        if is_struct || !container.is_pointer() {
            all.push(container.stem.clone());
        }
        all.push(format!("{}Input", container.stem));
    }
    all
}

/// `FooOutput`, `FooPtrOutput`, `FooArrayOutput` and so on.
fn output_names(names: &TypeIdentifiers<'_>) -> Vec<String> {
    let container_stems = names.containers.iter().map(|container| &*container.stem);
    [&*names.name].into_iter().chain(container_stems).map(|stem| format!("{stem}Output")).collect()
}

fn symbol(package: &GoPackage<'_>, name: &str, related: Vec<String>) -> Symbol {
    Symbol { related, ..Symbol::new(&package.folder, name) }
}

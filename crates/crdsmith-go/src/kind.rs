//! Prints the file of each Kind: its resources, the shapes that it is first to have, and its aliases.

use std::collections::BTreeMap;

use crdsmith_emit::{Sink, Warning};
use crdsmith_model::{Api, Resource, Role, TypeId};

use crate::family::Registrations;
use crate::members::{self, fits_a_tag};
use crate::names::{ApiNames, ResourceNames};
use crate::resource::{Printer, is_pulumis};
use crate::{enumeration, object, syntax};

#[derive(Default)]
struct Contents<'c> {
    resources: Vec<(&'c Resource<'c>, &'c ResourceNames)>,
    declared: Vec<TypeId>,
    aliases: Vec<TypeId>,
}

pub(crate) fn write_all(folder: &str, api: &Api<'_>, names: &ApiNames<'_>, sink: &mut dyn Sink) {
    let mut kinds = BTreeMap::<&str, Contents<'_>>::new();
    for (resource, own) in api.resources.iter().zip(&names.resources) {
        kinds.entry(&resource.gvk.kind).or_default().resources.push((resource, own));
    }
    for (id, named) in api.types() {
        if named.role == Role::Plain {
            warn(api, id, sink);
        }
        if named.parent.is_some() {
            let contents = kinds.entry(&named.gvk.kind).or_default();
            if names.declaration(id) == id { &mut contents.declared } else { &mut contents.aliases }.push(id);
        }
    }
    // Both are sorted by Kind.
    for (file, contents) in names.files.values().zip(kinds.values()) {
        sink.file(format!("{folder}/{file}.go"), print(api, names, contents));
    }
}

fn print(api: &Api<'_>, names: &ApiNames<'_>, contents: &Contents<'_>) -> String {
    let mut code = syntax::file();
    code.join(&["package ", &names.package, "\n"]);
    code.line(include_str!("templates/imports.txt"));

    let mut registrations = Registrations::default();
    for &(resource, own) in &contents.resources {
        let members = members::settle(api, names, resource.body, Some(own));
        Printer::new(api, names, resource, own, &members).print(&mut code, &mut registrations);
        object::declare(&mut code, api, names, resource.body, &members, &mut registrations);
    }
    for &id in &contents.declared {
        match &api[id].choices {
            Some(choices) => enumeration::declare(&mut code, api, names, (id, choices), &mut registrations),
            None => {
                object::declare(&mut code, api, names, id, &members::settle(api, names, id, None), &mut registrations)
            }
        }
    }
    if !contents.aliases.is_empty() {
        let content = if api.strict { "fields or values" } else { "fields" };
        code.line(format_args!(
            "// Each of the following types has the {content} of another, and is an alias of it.\n"
        ));
    }
    for &id in &contents.aliases {
        object::alias(&mut code, api, names, id);
        if let Some(choices) = &api[id].choices {
            enumeration::constants(&mut code, names, id, choices);
        }
    }
    registrations.print(&mut code);
    code.finish()
}

fn warn(api: &Api<'_>, id: TypeId, sink: &mut dyn Sink) {
    let named = &api[id];
    let is_root = named.parent.is_none();
    for key in named.fields.iter().map(|field| field.key) {
        let (message, help) = if !fits_a_tag(key) {
            let message = format!("a Go struct cannot hold the key {key:?}, since Pulumi reads keys from struct tags");
            let help =
                if is_root { "set it in `OtherProperties`" } else { "to set it, give the object as a `pulumi.Map`" };
            (message, help)
        } else if is_root && is_pulumis(key) {
            let message = format!("Go cannot read back the root property `{key}`, whose name Pulumi keeps for itself");
            (message, "it can be set, but the resource has no output for it")
        } else {
            continue;
        };
        sink.warn(Warning { gvk: named.gvk.clone(), property: Some(path(api, id, key)), message, help: help.into() });
    }
}

/// The keys that lead from the root to a property of the type.
fn path(api: &Api<'_>, id: TypeId, key: &str) -> String {
    let Some(parent) = api[id].parent else { return key.into() };
    // The holder may refer to the type's twin, which comes right after it.
    let leads_here = |inner: TypeId| inner == id || (inner.index() == id.index() + 1 && api[inner].role == Role::Patch);
    let holder = api[parent].fields.iter().find(|field| field.ty.named().is_some_and(leads_here));
    format!("{}.{key}", path(api, parent, holder.map_or("", |field| field.key)))
}

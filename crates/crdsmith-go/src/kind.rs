//! Prints the file of each Kind: its resources, the shapes that it is first to have, and its aliases.

use std::collections::{BTreeMap, BTreeSet};

use crdsmith_emit::{Code, Sink, Warning};
use crdsmith_model::{Api, Resource, Role, Type, TypeId};

use crate::family::Registrations;
use crate::members::{self, fits_a_tag};
use crate::names::{ApiNames, ResourceNames};
use crate::resource::{Printer, is_pulumis};
use crate::spelling::{self, Core, Value};
use crate::{enumeration, object, syntax};

#[derive(Default)]
struct Contents<'c> {
    resources: Vec<(&'c Resource<'c>, &'c ResourceNames)>,
    declared: Vec<TypeId>,
    aliases: Vec<TypeId>,
}

/// `root` is the import path of the output folder.
pub(crate) fn write_all(folder: &str, root: &str, api: &Api<'_>, names: &ApiNames<'_>, sink: &mut dyn Sink) {
    let mut kinds = BTreeMap::<&str, Contents<'_>>::new();
    for (resource, own) in api.resources.iter().zip(&names.resources) {
        kinds.entry(&resource.gvk.kind).or_default().resources.push((resource, own));
    }
    let bodies: BTreeSet<_> = api.resources.iter().map(|resource| resource.body).collect();
    for (id, named) in api.types() {
        if named.role == Role::Plain {
            warn(api, id, sink);
        }
        if !bodies.contains(&id) {
            let contents = kinds.entry(&named.gvk.kind).or_default();
            if names.declaration(id) == id { &mut contents.declared } else { &mut contents.aliases }.push(id);
        }
    }
    // Both are sorted by Kind.
    for (file, contents) in names.files.values().zip(kinds.values()) {
        sink.file(format!("{folder}/{file}.go"), print(root, api, names, contents));
    }
}

fn print(root: &str, api: &Api<'_>, names: &ApiNames<'_>, contents: &Contents<'_>) -> String {
    let mut code = syntax::file();
    code.join(&["package ", &names.package, "\n"]);
    imports(&mut code, root, api, names, contents);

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

fn imports(code: &mut Code, root: &str, api: &Api<'_>, names: &ApiNames<'_>, contents: &Contents<'_>) {
    let mut packages = BTreeMap::from([("github.com/pulumi/pulumi/sdk/v3/go/pulumi".to_owned(), String::new())]);
    let declared =
        contents.resources.iter().map(|(resource, _)| resource.body).chain(contents.declared.iter().copied());
    let is_foreign = |ty: &&Type| matches!(ty.innermost(), Type::Meta(_) | Type::Imported(_));
    for ty in
        declared.flat_map(|id| &api[id].fields).filter(|it| fits_a_tag(it.key)).map(|it| &it.ty).filter(is_foreign)
    {
        packages.extend(match Value::of(api, names, ty, false).core {
            Core::Meta(_) => {
                Some(("github.com/pulumi/pulumi-kubernetes/sdk/v4/go/kubernetes/meta/v1".into(), "metav1 ".into()))
            }
            Core::Imported(at) => {
                let home = &names.imports[at].home;
                Some((format!("{root}/kubernetes/{home}"), spelling::alias(home) + " "))
            }
            _ => None,
        });
    }
    code.block("import (", ")\n", |code| {
        code.line("\"context\"");
        code.line("\"reflect\"\n");
        packages.iter().for_each(|(path, alias)| code.join(&[alias, "\"", path, "\""]));
    });
}

fn warn(api: &Api<'_>, id: TypeId, sink: &mut dyn Sink) {
    let named = &api[id];
    let is_root = named.is_body;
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

//! Turns one version of the model into a [`CsharpApi`]. Every name is decided here.

mod members;
pub(crate) mod names;
pub(crate) mod namespaces;
mod official;
mod types;
mod wide_outputs;

use std::collections::HashMap;

use crdsmith_emit::{Claim, Fallback, Scope, Warning, constant_names, is_resource_identity};
use crdsmith_model::{Enum, NamedType, Resource, Role, Side, Type, TypeId};

use self::members::INHERITED;
use self::names::{ClassNames, has_args, has_class};
use self::types::ClassKind;
use crate::lowered::{CsharpApi, CsharpClass, CsharpEnum, KindFile, ObjectClasses, ResourceClass, TypeText};

/// A resource, with the name of its class.
type NamedResource<'a, 'n> = (&'a Resource<'a>, &'n str);

/// Groups the classes that `names` has named into a file for each Kind, and gives them their members and types.
pub(crate) fn lower<'a>(names: &ClassNames<'a>, warnings: &mut Vec<Warning>) -> CsharpApi<'a> {
    let api = names.api;
    let resources = api.resources.iter().zip(&names.resources);
    let resource_of_body: HashMap<TypeId, NamedResource<'a, '_>> =
        resources.map(|(resource, class)| (resource.body, (resource, &**class))).collect();

    let is_root = |named: &NamedType<'_>| named.parent.is_none() && named.role == Role::Plain;
    let roots: Vec<TypeId> = api.types().filter(|(_, named)| is_root(named)).map(|(id, _)| id).collect();
    let paths = file_paths(names, &roots, &resource_of_body);

    // The model lists its types Kind by Kind, so objects, enums and roots can be walked side by side.
    let objects: Vec<TypeId> = api.types().filter(|(_, named)| has_class(named)).map(|(id, _)| id).collect();
    let objects_by_kind = objects.chunk_by(|&left, &right| api[left].gvk.kind == api[right].gvk.kind);
    let mut enums = api.enums().peekable();

    let mut files = Vec::with_capacity(roots.len());
    for ((objects, path), root_id) in objects_by_kind.zip(paths).zip(roots) {
        let root = &api[root_id];
        if let Some((resource, _)) = resource_of_body.get(&root_id) {
            warn_about(names, resource, warnings);
        }
        let enums_of_kind = std::iter::from_fn(|| enums.next_if(|&(id, _)| api[id].gvk == root.gvk));
        files.push(KindFile {
            path,
            input_namespace: names.namespace_of(root_id, Side::Input),
            output_namespace: names.namespace_of(root_id, Side::Output),
            shares_official_namespaces: !root.is_built_in && official::shares_namespaces(names),
            objects: objects.iter().map(|&id| lower_object(names, id, resource_of_body.get(&id).copied())).collect(),
            enums: enums_of_kind.map(|(id, choices)| lower_enum(names, id, choices)).collect(),
        });
    }
    warnings.extend(wide_outputs::first(api));
    let resource_namespace = names.resource_namespace.clone();
    CsharpApi { package: &names.backend.name, resource_namespace, strict: api.strict, files }
}

/// The path of each Kind's file, such as `Stable/V1/CronTab.cs`.
fn file_paths(
    names: &ClassNames<'_>,
    roots: &[TypeId],
    resource_of_body: &HashMap<TypeId, NamedResource<'_, '_>>,
) -> Vec<String> {
    let class_of = |root: TypeId| resource_of_body.get(&root).map_or(names.of(root), |&(_, class)| class);
    let claims = roots.iter().map(|&root| Claim::new(class_of(root))).collect();
    let fallback = |index: usize| {
        let root = roots[index];
        Fallback { second: format!("{}_", class_of(root)), identity: names.api[root].gvk.kind.to_string() }
    };
    let stems = Scope::of_files(&[]).settle(claims, fallback);
    stems.iter().map(|stem| format!("{}/{}/{}.cs", names.module, names.version, stem.name)).collect()
}

fn warn_about(names: &ClassNames<'_>, resource: &Resource<'_>, warnings: &mut Vec<Warning>) {
    let body = &names.api[resource.body];
    for field in body.fields.iter().filter(|field| is_resource_identity(field.key)) {
        warnings.push(Warning::root_property_not_sent(resource.gvk, field.key, "C#", "Python"));
    }
    if !body.is_built_in {
        warnings.extend(official::clash(names, resource));
    }
}

fn lower_object<'a>(names: &ClassNames<'a>, id: TypeId, resource: Option<NamedResource<'a, '_>>) -> ObjectClasses<'a> {
    let (model, name) = (&names.api[id], names.of(id));
    let args = || CsharpClass {
        name: [name, "Args"].concat(),
        member_types: member_types(model, |ty| types::input(names, ty)),
    };
    let output = || CsharpClass {
        name: name.to_owned(),
        member_types: member_types(model, |ty| types::value(names, ty, ClassKind::Output)),
    };
    ObjectClasses {
        id,
        model,
        members: members::settle(model, name, resource.map(|(_, class)| class)),
        args: has_args(model).then(args),
        output: model.is_output.then(output),
        resource: resource.map(|(resource, class)| Box::new(lower_resource(names, resource, class))),
    }
}

fn lower_resource<'a>(names: &ClassNames<'a>, resource: &'a Resource<'a>, class: &str) -> ResourceClass<'a> {
    let body = resource.body;
    let output_type = |ty: &Type| format!("Output<{}>", types::value(names, ty, ClassKind::Resource)).into();
    ResourceClass {
        model: resource,
        class: CsharpClass { name: class.to_owned(), member_types: member_types(&names.api[body], output_type) },
        args_type: format!("global::{}.{}Args", names.namespace_of(body, Side::Input), names.of(body)),
        // These cannot clash with a member, because no member's name starts with a lowercase letter.
        secret_accessors: resource.secrets.iter().map(|&key| (key, format!("{key}AsSecret"))).collect(),
    }
}

fn member_types(object: &NamedType<'_>, spell: impl Fn(&Type) -> TypeText) -> Vec<TypeText> {
    object.fields.iter().map(|field| spell(&field.ty)).collect()
}

fn lower_enum<'a>(names: &ClassNames<'a>, id: TypeId, choices: &'a Enum) -> CsharpEnum<'a> {
    let name = &names.enums[id];
    let reserved = [&INHERITED[..], &[name]].concat();
    CsharpEnum {
        id,
        model: &names.api[id],
        name: name.to_owned(),
        is_text: choices.base == Type::String,
        constants: constant_names(&choices.values, &reserved).into_iter().zip(&choices.values).collect(),
    }
}

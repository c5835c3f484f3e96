//! The resources of one definition: the Kind, its Patch and its List.

use crdsmith_schema::{Definition, Form, Undeclared};

use crate::implied::{implied, object_fields};
use crate::table::Table;
use crate::{Field, Group, Gvk, Member, Meta, Options, Resource, Role, Type, TypeId};

pub(crate) fn of<'a>(member: Member<'a>, table: &mut Table<'a>, options: &Options) -> Vec<Resource<'a>> {
    let Definition { gvk, schema, list_kind, form, .. } = member.definition;
    if *form == Form::Type {
        let (plain, _) = table.root(member, false);
        table.fill(plain, Vec::new(), schema, true);
        return Vec::new();
    }
    let api_version = match &*gvk.group {
        Group::CORE if *form != Form::Crd => gvk.version.to_string(),
        group => format!("{group}/{}", gvk.version),
    };
    let constants =
        |kind: &str, meta| object_fields(Type::Constant((*api_version).into()), Type::Constant(kind.into()), meta);

    let open = schema.preserves_unknown || schema.undeclared != Undeclared::Absent;
    let (plain, patch) = table.root(member, open);
    let mut fields = constants(&gvk.kind, Meta::Object);
    for key in ["spec", "status"].into_iter().filter(|key| open && schema.property(key).is_none()) {
        let free_form = implied(key, Type::Map(Box::new(Type::Any)), "Free-form: the CRD has no schema for it.");
        let is_root_status = key == "status";
        let output_only = is_root_status && member.definition.has_status_subresource;
        fields.push(Field { output_only, is_root_status, ..free_form });
    }
    table.fill(plain, fields, schema, table.enforces_required());
    if member.links.is_only_referenced {
        return Vec::new();
    }

    let has_list = !matches!(form, Form::BuiltIn { has_list: false, .. });
    let list = (options.list && has_list).then(|| {
        let list = table.body(gvk, Role::List, list_kind, "", false);
        let items = implied("items", Type::List(Box::new(Type::Named(plain))), "The objects in the list.");
        let mut fields = constants(list_kind, Meta::List);
        fields.insert(1, Field { required: true, ..items });
        table.set_fields(list, fields);
        list
    });

    let bodies = [(Role::Plain, Some(plain)), (Role::List, list), (Role::Patch, patch)];
    bodies.into_iter().filter_map(|(role, body)| Some(resource(member, role, body?, &api_version, options))).collect()
}

fn resource<'a>(member: Member<'a>, role: Role, body: TypeId, api_version: &str, options: &Options) -> Resource<'a> {
    let definition = member.definition;
    let gvk = &definition.gvk;
    let is_list = role == Role::List;
    let (kind, suffix) = if is_list { (&*definition.list_kind, "") } else { (&*gvk.kind, role.suffix()) };
    let token = |package: &str, of: &Gvk| format!("{package}:{}/{}:{kind}{suffix}", of.group, of.version);
    let other_versions = member.links.aliases.iter().filter(|_| !is_list).map(|other| token("kubernetes", other));
    let other_packages = options.alias_packages.iter().map(|package| token(package, gvk));
    let list_deprecation = || format!("No API server can create a List. Create each {} by itself.", gvk.kind);
    Resource {
        gvk,
        role,
        api_version: api_version.to_owned(),
        kind,
        token: token("kubernetes", gvk),
        aliases: other_versions.chain(other_packages).collect(),
        body,
        deprecation: if is_list { Some(list_deprecation()) } else { deprecation(definition) },
        rule_messages: &definition.schema.rule_messages,
        is_custom_patch: role == Role::Patch && !is_defined_by_kubernetes(definition),
        secrets: if matches!(kind, "Secret" | "SecretPatch") { &["data", "stringData"] } else { &[] },
    }
}

fn is_defined_by_kubernetes(definition: &Definition) -> bool {
    // CustomResourceDefinition and APIService are part of Kubernetes, but are defined apart from its other Kinds.
    let is_extension_api = matches!(&*definition.gvk.group, "apiextensions.k8s.io" | "apiregistration.k8s.io");
    matches!(definition.form, Form::BuiltIn { is_own, .. } if is_own || is_extension_api)
}

fn deprecation(definition: &Definition) -> Option<String> {
    let Definition { gvk, served, deprecation, schema, .. } = definition;
    let subject = || format!("{}/{} {}", gvk.group, gvk.version, gvk.kind);
    match deprecation.as_deref() {
        _ if !served => Some(format!("{} is not served, so the API server refuses it.", subject())),
        Some("") => Some(format!("{} is deprecated.", subject())),
        Some(warning) => Some(warning.to_owned()),
        None => notice_in(&schema.description).map(str::to_owned),
    }
}

/// The sentence by which Kubernetes' own Kinds, and CRDs that copy them, announce their deprecation.
fn notice_in(description: &str) -> Option<&str> {
    const END: &str = "for more information.";
    let notice = description.split_once("DEPRECATED - ")?.1;
    let notice = &notice[..notice.find(END)? + END.len()];
    notice.contains("is deprecated by").then_some(notice)
}

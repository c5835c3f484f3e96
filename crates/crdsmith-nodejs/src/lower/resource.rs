//! Lowers a resource to a class and the interface of its arguments.

use crdsmith_emit::{Warning, is_resource_identity};
use crdsmith_model::{NamedType, Resource, Role, Side};

use super::members::is_inherited;
use super::names::{self, ResourceNames};
use super::{Interface, Member, Speller, TypeImport, VersionNames};

const NOT_SENT: &str = "Never sent: Pulumi's Node runtime keeps this name for itself.";
/// The path of the folder `types`, from the folder of a version.
const TYPES_ROOT: &str = "../../types";

/// The content of a resource's file.
pub(crate) struct ResourceClass<'a> {
    pub resource: &'a Resource<'a>,
    pub body: &'a NamedType<'a>,
    pub names: ResourceNames,
    /// The class's name within its file, which exports it as `names.class`.
    pub local_name: String,
    pub imports: Vec<TypeImport>,
    pub args: Interface<'a>,
    /// Whether the constructor's type insists on `args`.
    pub needs_args: bool,
    pub outputs: Vec<Member<'a>>,
}

pub(super) fn lower_all<'a>(version: &VersionNames<'a>, warnings: &mut Vec<Warning>) -> Vec<ResourceClass<'a>> {
    let resources = version.api.resources.iter().zip(names::resources(version.api, warnings));
    resources.map(|(resource, names)| lower(version, resource, names, warnings)).collect()
}

fn lower<'a>(
    version: &VersionNames<'a>,
    resource: &'a Resource<'a>,
    names: ResourceNames,
    warnings: &mut Vec<Warning>,
) -> ResourceClass<'a> {
    let body = &version.api[resource.body];
    let [input_speller, output_speller] = Side::BOTH.map(|side| Speller::in_resource_file(version, side));

    let mut args = Interface::new(body, body.fields.iter().filter(|field| !field.output_only), input_speller);
    for member in args.members.iter_mut().filter(|member| is_reserved(member.field.key)) {
        member.deprecation = Some(NOT_SENT);
        if resource.role == Role::Plain {
            let key = member.field.key;
            warnings.push(Warning::root_property_not_sent(resource.gvk, key, "TypeScript", "another language"));
        }
    }
    let output_fields = body.fields.iter().filter(|field| can_be_output(field.key));
    let outputs: Vec<Member<'a>> = output_fields.map(|field| Member::resource_output(field, output_speller)).collect();

    // TypeScript refuses to export a class declared as `Object`, which would hide the global from the module's code.
    let local_name = if names.class == "Object" { "ObjectResource_".to_owned() } else { names.class.clone() };
    let imports = imports([(input_speller, &args.members), (output_speller, &outputs)]);
    let needs_args = version.api.strict && body.fields.iter().any(|field| field.required);
    ResourceClass { resource, body, names, local_name, imports, args, needs_args, outputs }
}

/// The official SDK's types, then this version's, then those of other modules and versions.
fn imports(sides: [(Speller<'_>, &[Member<'_>]); 2]) -> Vec<TypeImport> {
    let mut imports: Vec<TypeImport> = sides.iter().map(|(speller, _)| speller.official_import()).collect();
    for (speller, members) in sides {
        if members.iter().any(|member| member.field.ty.named().is_some()) {
            imports.push(speller.own_import(TYPES_ROOT));
        }
    }
    for (speller, members) in sides {
        imports.extend(speller.foreign_imports(members.iter().map(|member| &member.field.ty), TYPES_ROOT));
    }
    imports
}

/// Root keys that the runtime strips from any resource, or that would overwrite what it keeps on a resource.
fn is_reserved(key: &str) -> bool {
    is_resource_identity(key) || key == "hasOwnProperty" || key.starts_with("__")
}

/// Whether a root key can be a member of the class without hiding an inherited member.
fn can_be_output(key: &str) -> bool {
    !is_reserved(key) && !is_inherited(key) && key != "getProvider"
}

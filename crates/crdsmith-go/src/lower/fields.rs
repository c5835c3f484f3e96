//! Settles the names of a struct's fields, and of the accessors: the methods that read a field from an output.

use crdsmith_emit::{Claim, Fallback, Scope};
use crdsmith_model::naming::is_letter_or_digit;
use crdsmith_model::{Api, Field, TypeId};

use super::types::{GoType, fits_struct_tag};
use crate::lowered::{AccessorNames, PackageNames, ResourceNames, StructField, WITH_METHOD, Wrapper, is_given_as_map};

/// No struct has a field with one of these names. crd2pulumi appends `_` to them.
const RESERVED_FIELDS: [&str; 4] = ["ElementType", "GetProvider", "ID", "URN"];
/// On a resource, a field with one of these names would hide a member that Pulumi needs.
const RESERVED_RESOURCE_FIELDS: [&str; 3] = ["CustomResourceState", "PulumiResourceName", "PulumiResourceType"];

/// The fields of a struct, sorted by key. If the struct is the body of a `resource`, that resource uses the same names.
pub(super) fn settle<'a>(
    api: &'a Api<'a>,
    names: &PackageNames<'_>,
    id: TypeId,
    resource: Option<&ResourceNames>,
) -> Vec<StructField<'a>> {
    let mut properties: Vec<&Field<'_>> = api[id].fields.iter().filter(|field| fits_struct_tag(field.key)).collect();
    // A key in Kubernetes' style chooses first: `maxRetries` gets `MaxRetries` before `MaxRetries` or `max-retries`.
    properties.sort_by_key(|field| {
        let has_punctuation = !field.key.chars().all(is_letter_or_digit);
        (has_punctuation, !field.key.starts_with(char::is_lowercase))
    });
    let wishes: Vec<String> = properties.iter().map(|field| exported_name(field.key, "")).collect();

    let has_pointer = names[id].container(&[Wrapper::Pointer]).is_some();
    let conversions = conversion_methods(names, id, resource, &wishes);
    let mut methods: Vec<&str> = conversions.iter().map(String::as_str).collect();
    if has_pointer {
        methods.push("Elem");
    }
    if resource.is_some() {
        methods.extend(RESERVED_RESOURCE_FIELDS);
    }
    if is_given_as_map(&api[id]) {
        methods.push(WITH_METHOD);
    }

    // The second choice keeps a trace of the punctuation: `Max_Retries` for `max-retries`.
    let fallback = |index: usize| {
        let key = properties[index].key;
        let with_underscores = exported_name(key, "_");
        let second = if with_underscores == wishes[index] { with_underscores + "_" } else { with_underscores };
        Fallback { second, identity: key.into() }
    };
    let claims = wishes.iter().map(|wish| Claim::new(&**wish)).collect();
    let settled = Scope::new(&[&methods[..], &RESERVED_FIELDS].concat()).settle(claims, fallback);

    let mut fields = Vec::with_capacity(properties.len());
    for (&model, settled) in properties.iter().zip(settled) {
        let spell = |optional: bool| GoType::of(api, names, &model.ty, optional).spell(names);
        fields.push(StructField {
            model,
            name: settled.name.into(),
            ty: spell(!model.needs_value()),
            ty_through_pointer: (has_pointer && model.needs_value()).then(|| Box::new(spell(true))),
            accessors: None,
        });
    }
    if wishes.iter().any(|wish| may_need_renamed_accessor(wish)) {
        name_accessors(&mut fields, &wishes, &methods);
    }
    fields.sort_by_key(|field| field.model.key);
    fields
}

/// The type's methods `ToFooOutput`, `ToFooPtrOutputWithContext` and so on. To save time, the list is empty unless one
/// of the `wishes` looks like such a method.
fn conversion_methods(
    names: &PackageNames<'_>,
    id: TypeId,
    resource: Option<&ResourceNames>,
    wishes: &[String],
) -> Vec<String> {
    if !wishes.iter().any(|wish| wish.starts_with("To") && wish.contains("Output")) {
        return Vec::new();
    }
    let mut outputs = vec![format!("{}Output", names[id].name)];
    outputs.extend(names[id].container(&[Wrapper::Pointer]).map(|pointer| format!("{}Output", pointer.stem)));
    outputs.extend(resource.map(|resource| resource.output.clone()));
    outputs.iter().flat_map(|output| [format!("To{output}"), format!("To{output}WithContext")]).collect()
}

fn may_need_renamed_accessor(wish: &str) -> bool {
    RESERVED_FIELDS.contains(&wish)
        || is_reserved_accessor(wish)
        || wish.eq_ignore_ascii_case("IsSecret")
        || wish.eq_ignore_ascii_case("ElementType")
}

/// The members that every output has, and the methods for which `go vet` demands a particular signature.
fn is_reserved_accessor(name: &str) -> bool {
    matches!(name, "ApplyT" | "ApplyTWithContext" | "ElementType" | "OutputState")
        || matches!(name, "GobDecode" | "GobEncode" | "MarshalJSON" | "MarshalXML" | "UnmarshalJSON" | "UnmarshalXML")
        || matches!(name, "ReadByte" | "ReadRune" | "UnreadByte" | "UnreadRune" | "WriteByte")
}

/// crd2pulumi renames accessors by one rule on `FooOutput` and by another on `FooPtrOutput`. Both rules are kept, so
/// that existing programs compile. `wishes` has the name that each field wished for.
fn name_accessors(fields: &mut [StructField<'_>], wishes: &[String], methods: &[&str]) {
    let settle = |accessor_wishes: Vec<Claim<'static>>| -> Vec<String> {
        let fallback = |index: usize| Fallback {
            second: format!("{}_", fields[index].name),
            identity: fields[index].model.key.into(),
        };
        let settled = Scope::new(methods).settle(accessor_wishes, fallback);
        settled.into_iter().map(|settled| settled.name.into()).collect()
    };
    let on_value = settle(fields.iter().map(|field| Claim::new(accessor_on_value(field))).collect());
    let on_pointer =
        settle(fields.iter().zip(wishes).map(|(field, wish)| Claim::new(accessor_on_pointer(field, wish))).collect());
    for (field, (on_value, on_pointer)) in fields.iter_mut().zip(on_value.into_iter().zip(on_pointer)) {
        field.accessors = Some(Box::new(AccessorNames { on_value, on_pointer }));
    }
}

fn accessor_on_value(StructField { model, name, .. }: &StructField<'_>) -> String {
    if model.key.eq_ignore_ascii_case("elementType") || model.key.eq_ignore_ascii_case("isSecret") {
        format!("Get{name}")
    } else if is_reserved_accessor(name) {
        format!("{name}Prop")
    } else {
        name.clone()
    }
}

fn accessor_on_pointer(StructField { name, .. }: &StructField<'_>, wish: &str) -> String {
    if matches!(wish, "ElementType" | "IsSecret") {
        format!("{wish}Prop")
    } else if is_reserved_accessor(name) {
        format!("{name}Prop")
    } else if RESERVED_FIELDS.contains(&wish) {
        wish.to_owned()
    } else {
        name.clone()
    }
}

/// A key as an exported Go name, with `separator` in place of punctuation: `MaxRetries`, `X3rdParty`.
fn exported_name(key: &str, separator: &str) -> String {
    let mut name = String::with_capacity(key.len() + 1);
    for (index, word) in key.split(|c| c != '_' && !is_letter_or_digit(c)).enumerate() {
        if index > 0 {
            name.push_str(separator);
        }
        let mut letters = word.chars();
        if let Some(first) = letters.next() {
            name.extend(first.to_uppercase());
        }
        name.push_str(letters.as_str());
    }
    if !name.starts_with(char::is_uppercase) {
        name.insert(0, 'X');
    }
    // crd2pulumi calls this field `Pulumi_`.
    if key == "pulumi" {
        name.push('_');
    }
    name
}

//! Settles the names of a struct's fields and of the methods that read them from an output.

use std::borrow::Cow;

use crdsmith_emit::{Claim, Fallback, Scope, comment};
use crdsmith_model::naming::is_letter_or_digit;
use crdsmith_model::{Api, Field, NamedType, TypeId};

use crate::names::{ApiNames, ResourceNames};
use crate::spelling::{Layer, Spelling, Value};
use crate::syntax::{self, Row};

/// crd2pulumi gives these a trailing `_` in every struct.
const NO_FIELD: [&str; 4] = ["ElementType", "GetProvider", "ID", "URN"];
/// A field of the name would hide one that Pulumi needs of a resource.
const NO_RESOURCE_FIELD: [&str; 3] = ["CustomResourceState", "PulumiResourceName", "PulumiResourceType"];

/// The method that makes a map of an object's arguments.
pub(crate) const WITH: &str = "With";

/// A struct cannot take further keys, so a nested object that preserves unknown fields is sent and read as a map.
pub(crate) fn is_given_as_map(named: &NamedType<'_>) -> bool {
    named.open && !named.is_body
}

/// Members of every output, and methods of which `go vet` demands a signature.
fn is_no_accessor(name: &str) -> bool {
    matches!(name, "ApplyT" | "ApplyTWithContext" | "ElementType" | "OutputState")
        || matches!(name, "GobDecode" | "GobEncode" | "MarshalJSON" | "MarshalXML" | "UnmarshalJSON" | "UnmarshalXML")
        || matches!(name, "ReadByte" | "ReadRune" | "UnreadByte" | "UnreadRune" | "WriteByte")
}

/// Pulumi skips a field whose tag is empty, and reads a tag up to its first comma.
pub(crate) fn fits_a_tag(key: &str) -> bool {
    !key.is_empty() && !key.contains(',')
}

/// A property, with all that the printers say of it.
pub(crate) struct Member<'a> {
    pub field: &'a Field<'a>,
    pub name: String,
    /// Its method on the output, if that is not `name`.
    accessor: Option<String>,
    /// The same on the output of a pointer.
    ptr_accessor: Option<String>,
    pub ty: Spelling,
    key: String,
    comment: Cow<'a, str>,
}

impl Member<'_> {
    pub fn accessor(&self, of_pointer: bool) -> &str {
        if of_pointer { &self.ptr_accessor } else { &self.accessor }.as_deref().unwrap_or(&self.name)
    }

    pub fn row<'r>(&'r self, ty: [&'r str; 2]) -> Row<'r> {
        Row { comment: &self.comment, name: &self.name, ty, key: &self.key }
    }
}

/// The members of a type, in the order of its fields. A resource shares those of its body.
pub(crate) fn settle<'a>(
    api: &'a Api<'a>,
    names: &ApiNames<'_>,
    id: TypeId,
    resource: Option<&ResourceNames>,
) -> Vec<Member<'a>> {
    let mut fields: Vec<_> = api[id].fields.iter().filter(|field| fits_a_tag(field.key)).collect();
    // The key that Kubernetes' conventions would choose beats one that only resembles it.
    fields.sort_by_key(|it| (!it.key.chars().all(is_letter_or_digit), !it.key.starts_with(char::is_lowercase)));
    let wishes: Vec<_> = fields.iter().map(|field| wish(field.key, "")).collect();

    let pointer = names.container(id, &[Layer::Ptr]);
    let mut conversions = Vec::new();
    if wishes.iter().any(|wish| wish.starts_with("To") && wish.contains("Output")) {
        let outputs = [names.of(id)].into_iter().chain(pointer).map(|stem| format!("{stem}Output"));
        for output in outputs.chain(resource.map(|resource| resource.output.clone())) {
            conversions.extend([format!("To{output}"), format!("To{output}WithContext")]);
        }
    }
    let mut methods: Vec<_> = conversions.iter().map(String::as_str).chain(pointer.map(|_| "Elem")).collect();
    methods.extend(resource.into_iter().flat_map(|_| NO_RESOURCE_FIELD));
    methods.extend(is_given_as_map(&api[id]).then_some(WITH));

    let fallback = |index: usize| {
        let spelled = wish(fields[index].key, "_");
        Fallback {
            second: if spelled == wishes[index] { spelled + "_" } else { spelled },
            identity: fields[index].key.into(),
        }
    };
    let claims = wishes.iter().map(|wish| Claim::new(&**wish)).collect();
    let settled = Scope::new(&[&methods[..], &NO_FIELD].concat()).settle(claims, fallback);
    let mut members: Vec<_> = (fields.iter().zip(settled))
        .map(|(field, settled)| Member {
            field,
            name: settled.name.into(),
            accessor: None,
            ptr_accessor: None,
            ty: Value::of(api, names, &field.ty, !field.needs_value()).spell(names),
            key: syntax::string(field.key),
            comment: comment::of_field(&field.doc),
        })
        .collect();

    let renamed =
        accessors(&members, &wishes, &methods, false).into_iter().zip(accessors(&members, &wishes, &methods, true));
    for (member, renamed) in members.iter_mut().zip(renamed) {
        (member.accessor, member.ptr_accessor) = (Some(renamed.0), Some(renamed.1));
    }
    members.sort_by_key(|member| member.field.key);
    members
}

/// The name of each member's accessor, or nothing if they all have the name of their field.
fn accessors(members: &[Member<'_>], wishes: &[String], methods: &[&str], of_pointer: bool) -> Vec<String> {
    let is_renamed_by_crd2pulumi = |wish: &str| NO_FIELD.contains(&wish) || wish.eq_ignore_ascii_case("IsSecret");
    if !wishes
        .iter()
        .any(|wish| is_renamed_by_crd2pulumi(wish) || is_no_accessor(wish) || wish.eq_ignore_ascii_case("ElementType"))
    {
        return Vec::new();
    }
    let claims = members.iter().zip(wishes).map(|(Member { name, field, .. }, wish)| {
        let is_key = |key: &str| field.key.eq_ignore_ascii_case(key);
        Claim::new(match &**wish {
            "ElementType" | "IsSecret" if of_pointer => format!("{wish}Prop"),
            _ if !of_pointer && (is_key("elementType") || is_key("isSecret")) => format!("Get{name}"),
            _ if is_no_accessor(name) => format!("{name}Prop"),
            _ if of_pointer && NO_FIELD.contains(&&**wish) => wish.clone(),
            _ => name.clone(),
        })
    });
    let fallback =
        |at: usize| Fallback { second: format!("{}_", members[at].name), identity: members[at].field.key.into() };
    Scope::new(methods).settle(claims.collect(), fallback).into_iter().map(|settled| settled.name.into()).collect()
}

/// The key as an exported name, with `joint` in the place of punctuation: `MaxRetries`, `X3rdParty`.
fn wish(key: &str, joint: &str) -> String {
    let mut name = String::with_capacity(key.len() + 1);
    for (index, word) in key.split(|c| c != '_' && !is_letter_or_digit(c)).enumerate() {
        if index > 0 {
            name.push_str(joint);
        }
        let mut rest = word.chars();
        name.extend(rest.next().into_iter().flat_map(char::to_uppercase));
        name.push_str(rest.as_str());
    }
    if !name.starts_with(char::is_uppercase) {
        name.insert(0, 'X');
    }
    // crd2pulumi's name for it.
    if key == "pulumi" {
        name.push('_');
    }
    name
}

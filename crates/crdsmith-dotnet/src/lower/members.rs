//! Names the members of an object. Its argument class, output class and resource all use the same names.

use std::borrow::Cow;

use crdsmith_emit::{Fallback, Scope};
use crdsmith_model::naming::{is_letter_or_digit, shortened};
use crdsmith_model::{Field, NamedType};

use super::types;
use crate::lowered::CsharpMember;
use crate::syntax;

/// The compiler allows a name 1,023 bytes, including what it adds for accessors and their fields.
const LONGEST_MEMBER: usize = 400;

/// The members of `System.Object`. A property may hide them with `new`, which keeps crd2pulumi's names.
pub(super) const INHERITED: [&str; 6] =
    ["Equals", "GetHashCode", "GetType", "MemberwiseClone", "ReferenceEquals", "ToString"];

/// The further members that a resource inherits from Pulumi. Programs need them, so no property may hide them.
const INHERITED_BY_RESOURCES: [&str; 4] = ["GetResourceName", "GetResourceType", "Id", "Urn"];

/// The methods that each generated resource declares. Neither a property nor the class itself may have these names.
pub(super) const RESOURCE_METHODS: [&str; 2] = ["Get", "MakeArgs"];

/// The members of an object, in the order of its fields.
///
/// `class` is the name of its output class, and `resource` that of its resource, if the object is a resource's body.
pub(super) fn settle<'a>(object: &'a NamedType<'a>, class: &str, resource: Option<&str>) -> Vec<CsharpMember<'a>> {
    let is_reserved = |name: &str| {
        // C# forbids a member the name of its class.
        let is_class = matches!(name.strip_prefix(class), Some("" | "Args")) || resource == Some(name);
        let is_of_resource =
            resource.is_some() && (INHERITED_BY_RESOURCES.contains(&name) || RESOURCE_METHODS.contains(&name));
        // The only keywords that a member or a backing field can meet are those like `__arglist`.
        let is_keyword = name.starts_with('_') && syntax::is_keyword(name);
        is_class || is_of_resource || is_keyword || name == "Empty"
    };
    let member = |field: &'a Field<'a>| CsharpMember {
        field,
        name: pascal_case(field.key, ""),
        backing_field: types::is_collection(&field.ty).then(|| backing_field_name(field.key)),
        hides_inherited: false,
        is_key_identifier: is_identifier(field.key),
    };
    let mut members: Vec<_> = object.fields.iter().map(member).collect();
    // Keys in camel case give distinct names, none of which starts with the `_` of a backing field.
    if !members.iter().all(|member| is_camel_case(member.field.key) && !is_reserved(&member.name)) {
        settle_clashes(&mut members, is_reserved);
    }
    for member in &mut members {
        member.hides_inherited = INHERITED.contains(&&*member.name);
    }
    members
}

/// Renames members, then backing fields, until all names are distinct and none is reserved.
fn settle_clashes(members: &mut [CsharpMember<'_>], is_reserved: impl Fn(&str) -> bool) {
    let unreserved = |mut name: String| {
        while is_reserved(&name) {
            name.push_str("Value");
        }
        name
    };
    // The most ordinary key chooses first: `fooBar`, then `FooBar`, then `foo-bar`.
    let rank = |member: &CsharpMember<'_>| {
        (is_reserved(&member.name), !is_camel_case(member.field.key), !member.is_key_identifier)
    };
    let ranks: Vec<_> = members.iter().map(rank).collect();
    let mut scope = Scope::new(&[]);

    let wishes: Vec<Cow<'_, str>> = members.iter().map(|member| unreserved(member.name.clone()).into()).collect();
    let fallback = |index: usize| {
        let CsharpMember { field, name, .. } = &members[index];
        let with_underscores = pascal_case(field.key, "_");
        let second = if with_underscores == *name { format!("{name}_") } else { with_underscores };
        Fallback { second: unreserved(second), identity: field.key.into() }
    };
    let names = scope.settle_ranked(&wishes, |index| ranks[index], fallback);
    for (member, name) in members.iter_mut().zip(names) {
        member.name = name.into_owned();
    }

    let mut backing_fields = Vec::new();
    for (member, rank) in members.iter_mut().zip(ranks) {
        if let Some(name) = &mut member.backing_field {
            backing_fields.push((name, member.field.key, rank));
        }
    }
    let wishes: Vec<Cow<'_, str>> =
        backing_fields.iter().map(|(name, ..)| unreserved(name.to_string()).into()).collect();
    let rank = |index: usize| {
        let (_, _, rank) = backing_fields[index];
        rank
    };
    let fallback = |index: usize| {
        let (name, key, _) = &backing_fields[index];
        Fallback { second: format!("{name}_"), identity: key.to_string() }
    };
    let names = scope.settle_ranked(&wishes, rank, fallback);
    for ((name, ..), settled) in backing_fields.into_iter().zip(names) {
        *name = settled.into_owned();
    }
}

/// Capitalises a key, and replaces what an identifier cannot contain by `gap`.
///
/// `foo-bar` gives `FooBar` if `gap` is empty, and `Foo_bar` if it is `_`.
fn pascal_case(key: &str, gap: &str) -> String {
    let (mut name, mut starts_word) = (String::with_capacity(key.len()), true);
    for c in key.chars() {
        if !is_identifier_part(c) {
            name.push_str(gap);
            starts_word |= gap.is_empty();
        } else if std::mem::take(&mut starts_word) {
            name.extend(c.to_uppercase());
        } else {
            name.push(c);
        }
    }
    match name.bytes().next() {
        None => name.push_str("Value"),
        Some(b'0'..=b'9') => name.insert(0, '_'),
        Some(_) => {}
    }
    shortened(name, LONGEST_MEMBER)
}

fn backing_field_name(key: &str) -> String {
    if is_identifier(key) { format!("_{key}") } else { format!("_{}", pascal_case(key, "")) }
}

fn is_identifier_part(c: char) -> bool {
    c == '_' || is_letter_or_digit(c)
}

fn is_identifier(key: &str) -> bool {
    key.len() <= LONGEST_MEMBER
        && key.starts_with(|first: char| !first.is_ascii_digit())
        && key.chars().all(is_identifier_part)
}

fn is_camel_case(key: &str) -> bool {
    key.len() <= LONGEST_MEMBER
        && key.starts_with(|first: char| first.is_ascii_lowercase())
        && key.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

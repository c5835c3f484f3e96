//! Names the members of a class.

use std::borrow::Cow;

use crdsmith_emit::{Fallback, Scope, is_resource_identity};
use crdsmith_model::naming::shortened;
use crdsmith_model::{Field, NamedType};

use super::limits::fits_annotation;
use crate::lowered::JavaMember;
use crate::syntax::identifier;

const LONGEST_NAME: usize = 400;

/// The members of an input class or an output class.
pub(super) fn of_object<'a>(object: &'a NamedType<'a>) -> Vec<JavaMember<'a>> {
    let fields = object.fields.iter().filter(|field| fits_annotation(field.key));
    name_members(fields.collect(), is_method_of_every_class)
}

/// The members of a resource's class, which inherits `id` and `urn` from Pulumi.
pub(super) fn of_resource<'a>(body: &'a NamedType<'a>) -> Vec<JavaMember<'a>> {
    let fields = body.fields.iter().filter(|field| fits_annotation(field.key) && !is_resource_identity(field.key));
    name_members(fields.collect(), |name| is_method_of_every_class(name) || is_method_of_resources(name))
}

fn name_members<'a>(fields: Vec<&'a Field<'a>>, is_reserved: fn(&str) -> bool) -> Vec<JavaMember<'a>> {
    let preferred_name = |key: &'a str| match identifier(key) {
        name if is_reserved(&name) => name + "_",
        name if name.len() > LONGEST_NAME => shortened(name.into(), LONGEST_NAME).into(),
        name => name,
    };
    let mut names: Vec<_> = fields.iter().map(|field| preferred_name(field.key)).collect();
    let differs_from_key = |index: usize| names[index] != fields[index].key;
    // Keys are distinct, so names clash only if one differs from its key. `foo-bar` gives way to `foobar`.
    if (0..fields.len()).any(differs_from_key) {
        let fallback = |index: usize| {
            let key = fields[index].key;
            let second = identifier(&key.replace('-', "_")).into_owned();
            let second = if is_reserved(&second) { second + "_" } else { second };
            Fallback { second: shortened(second, LONGEST_NAME), identity: key.into() }
        };
        names = Scope::new(&[]).settle_ranked(&names, differs_from_key, fallback);
    }
    let member = |(field, method): (&'a Field<'a>, Cow<'a, str>)| {
        let variable = if may_obscure(&method) { method.clone() + "_" } else { method.clone() };
        JavaMember { field, method, variable }
    };
    fields.into_iter().zip(names).map(member).collect()
}

/// Whether a variable of this name could hide a class or a package: a field `List` would break `List.of()`.
///
/// Such a variable gets a trailing `_`. So does `java_`, or it would clash with the renamed `java`.
fn may_obscure(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_uppercase()) || matches!(name.trim_end_matches('_'), "com" | "java")
}

/// The methods of `java.lang.Object`, and the generated `builder`.
#[rustfmt::skip]
fn is_method_of_every_class(name: &str) -> bool {
    matches!(name,
        "builder" | "clone" | "equals" | "finalize" | "getClass" | "hashCode" | "notify" | "notifyAll" | "toString"
        | "wait")
}

/// The methods that a resource inherits from Pulumi's classes.
#[rustfmt::skip]
fn is_method_of_resources(name: &str) -> bool {
    matches!(name,
        "getChildResources" | "getId" | "getResourceName" | "getResourceType" | "getUrn" | "id" | "idFuture"
        | "pulumiChildResources" | "pulumiResourceName" | "pulumiResourceType" | "urn")
}

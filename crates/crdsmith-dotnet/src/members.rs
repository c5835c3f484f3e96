//! Settles the names of a type's members. Its argument class, output class and resource all use the same ones.

use std::borrow::Cow;

use crdsmith_emit::{Claim, Fallback, Scope, comment};
use crdsmith_model::naming::{is_letter_or_digit, shortened};
use crdsmith_model::{Field, NamedType, Type};

use crate::names::RESOURCE_METHODS;
use crate::{syntax, types};

/// The compiler takes 1,023 bytes, including what it adds for accessors and their fields.
const LONGEST_MEMBER: usize = 400;

/// Inherited by every class. C# lets a member hide them, and crd2pulumi's do.
pub(crate) const INHERITED: [&str; 6] =
    ["Equals", "GetHashCode", "GetType", "MemberwiseClone", "ReferenceEquals", "ToString"];

/// What a resource inherits beside those, and programs need to reach.
const OF_RESOURCES: [&str; 4] = ["GetResourceName", "GetResourceType", "Id", "Urn"];

pub(crate) struct Member<'a> {
    pub field: &'a Field<'a>,
    pub name: String,
    /// The private field behind a list or a map.
    pub store: Option<String>,
    pub comment: Cow<'a, str>,
}

impl Member<'_> {
    /// `public `, or `public new ` if it hides an inherited member.
    pub fn modifiers(&self) -> &'static str {
        if INHERITED.contains(&&*self.name) { "public new " } else { "public " }
    }

    /// Whether the key can be a parameter's name as it is.
    pub fn has_legal_key(&self) -> bool {
        is_legal(self.field.key)
    }
}

/// The members of the type called `name`, in the order of its fields. `resource` is the class that it is the body of.
pub(crate) fn settle<'a>(
    named: &'a NamedType<'a>,
    name: &str,
    resource: Option<&str>,
    strict: bool,
) -> Vec<Member<'a>> {
    let is_reserved = |wish: &str| {
        matches!(wish.strip_prefix(name), Some("" | "Args"))
            || wish == "Empty"
            || resource.is_some_and(|it| wish == it || OF_RESOURCES.contains(&wish) || RESOURCE_METHODS.contains(&wish))
            || (wish.starts_with('_') && syntax::is_keyword(wish))
    };
    let member = |field: &'a Field<'a>| Member {
        field,
        name: spelled(field.key, ""),
        store: types::is_collection(&field.ty).then(|| format!("_{}", spelled_privately(field.key))),
        comment: comment_on(field, strict),
    };
    let mut members: Vec<_> = named.fields.iter().map(member).collect();
    // Keys in camel case give distinct names, none of which starts with the `_` of a private field.
    if !members.iter().all(|member| is_camel_case(member.field.key) && !is_reserved(&member.name)) {
        settle_clashes(&mut members, is_reserved);
    }
    members
}

fn settle_clashes(members: &mut [Member<'_>], is_reserved: impl Fn(&str) -> bool) {
    let mut ranked: Vec<_> = members.iter_mut().collect();
    ranked.sort_by_key(|member| {
        (is_reserved(&member.name), !is_camel_case(member.field.key), !is_legal(member.field.key))
    });
    let unreserved = |mut name: String| {
        while is_reserved(&name) {
            name.push_str("Value");
        }
        name
    };
    let mut scope = Scope::new(&[]);

    let claims = ranked.iter().map(|member| Claim::new(unreserved(member.name.clone()))).collect();
    let settled = scope.settle(claims, |index| {
        let Member { field, name, .. } = &*ranked[index];
        let second = Some(spelled(field.key, "_")).filter(|second| second != name);
        Fallback { second: unreserved(second.unwrap_or_else(|| format!("{name}_"))), identity: field.key.into() }
    });
    ranked.iter_mut().zip(settled).for_each(|(member, settled)| member.name = settled.name.into());

    let mut stores: Vec<_> = ranked.into_iter().filter_map(|it| Some((it.store.as_mut()?, it.field.key))).collect();
    let claims = stores.iter().map(|(store, _)| Claim::new(unreserved((*store).clone()))).collect();
    let fallback =
        |index: usize| Fallback { second: format!("{}_", stores[index].0), identity: stores[index].1.into() };
    let settled = scope.settle(claims, fallback);
    stores.iter_mut().zip(settled).for_each(|((store, _), settled)| **store = settled.name.into());
}

/// A key with a capital at its start. What an identifier cannot hold becomes `gap`, or else a capital after it.
fn spelled(key: &str, gap: &str) -> String {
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

fn spelled_privately(key: &str) -> Cow<'_, str> {
    if is_legal(key) { key.into() } else { spelled(key, "").into() }
}

fn is_identifier_part(c: char) -> bool {
    c == '_' || is_letter_or_digit(c)
}

fn is_legal(key: &str) -> bool {
    key.len() <= LONGEST_MEMBER
        && key.starts_with(|first: char| !first.is_ascii_digit())
        && key.chars().all(is_identifier_part)
}

fn is_camel_case(key: &str) -> bool {
    key.len() <= LONGEST_MEMBER
        && key.starts_with(|first: char| first.is_ascii_lowercase())
        && key.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// Never empty, because the compiler warns of a public member without a comment.
fn comment_on<'a>(field: &Field<'a>, strict: bool) -> Cow<'a, str> {
    let mut text = comment::of_field(&field.doc);
    if text.trim().is_empty() {
        text = format!("The property `{}`.", field.key).into();
    } else if !is_legal(field.key) {
        text.to_mut().extend(["\n\nIts key is `", field.key, "`."]);
    }
    if *field.ty.innermost() == (Type::Integer { wide: true }) {
        let note =
            if strict { comment::WHOLE_DOUBLE } else { "Limited to 32 bits here, though the schema allows more." };
        text.to_mut().extend(["\n\n", note]);
    }
    text
}

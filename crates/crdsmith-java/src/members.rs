//! Settles the names of a class's members, and finds the properties that Java cannot carry.

use std::borrow::Cow;

use crdsmith_emit::{Claim, Fallback, Scope, Sink, Warning, comment};
use crdsmith_model::naming::shortened;
use crdsmith_model::{Field, NamedType, Role, Type};

use crate::syntax::{Javadoc, escaped, identifier};

const LONGEST_NAME: usize = 400;
/// The most bytes that a class file gives a string.
const LONGEST_CONSTANT: usize = 65_535;
/// A class file has 65,535 constants, and a property takes up to six.
const MOST_PROPERTIES: usize = 10_000;

/// A property, with everything about it spelled for a source file.
pub(crate) struct Member<'a> {
    pub field: &'a Field<'a>,
    /// The inside of the string literal of its key.
    pub key: Cow<'a, str>,
    /// The name of its getter and setters.
    pub method: Cow<'a, str>,
    /// The name of its private field.
    pub variable: Cow<'a, str>,
    pub doc: Javadoc,
}

/// The members of a type's input or output class.
pub(crate) fn of<'a>(named: &'a NamedType<'a>, strict: bool) -> Vec<Member<'a>> {
    settle(named.fields.iter().filter(|field| is_carried(field.key)).collect(), is_of_object, strict)
}

/// The members of a resource. Pulumi fills `id` and `urn` itself.
pub(crate) fn of_resource<'a>(body: &'a NamedType<'a>, strict: bool) -> Vec<Member<'a>> {
    let fields = body.fields.iter().filter(|field| is_carried(field.key) && !is_identity(field.key));
    settle(fields.collect(), |name| is_of_object(name) || is_of_resource(name), strict)
}

pub(crate) fn warn_of_limits(named: &NamedType<'_>, sink: &mut dyn Sink) {
    const ELSEWHERE: &str = "to set it, apply the object from YAML or from another language";
    if named.role != Role::Plain {
        return;
    }
    let (name, is_root) = (&named.name, named.is_body);
    let mut warn = |key: Option<&str>, message: String, help: &str| {
        let property = key.filter(|_| is_root).map(str::to_owned);
        sink.warn(Warning { gvk: named.gvk.clone(), property, message, help: help.into() });
    };
    for key in named.fields.iter().map(|field| field.key) {
        if !is_carried(key) {
            let message = format!("Java cannot carry a key that is blank or over 64 KB long, so {name} lacks one");
            warn(None, message, ELSEWHERE);
        } else if is_root && is_identity(key) {
            let message = format!("Java cannot send the root property `{key}`, which Pulumi keeps for itself");
            warn(Some(key), message, ELSEWHERE);
        }
    }
    if named.fields.len() > MOST_PROPERTIES {
        let message = format!("{name} has {} properties, which may be too many for a Java class", named.fields.len());
        warn(None, message, "if it does not compile, leave the Kind out with `--exclude`");
    }
}

fn settle<'a>(fields: Vec<&'a Field<'a>>, is_reserved: fn(&str) -> bool, strict: bool) -> Vec<Member<'a>> {
    let wish = |key: &'a str| match identifier(key) {
        name if is_reserved(&name) => name + "_",
        name if name.len() > LONGEST_NAME => shortened(name.into(), LONGEST_NAME).into(),
        name => name,
    };
    let mut names: Vec<_> = fields.iter().map(|field| wish(field.key)).collect();
    let is_respelled = |index: usize| names[index] != fields[index].key;
    // Keys differ, so only a name that is not its key can clash. It chooses last.
    if (0..fields.len()).any(is_respelled) {
        let mut ranked: Vec<_> = (0..fields.len()).collect();
        ranked.sort_by_key(|&index| is_respelled(index));
        let claims = ranked.iter().map(|&index| Claim::new(names[index].clone())).collect();
        let fallback = |at: usize| {
            let key = fields[ranked[at]].key;
            let second = identifier(&key.replace('-', "_")).into_owned();
            let second = if is_reserved(&second) { second + "_" } else { second };
            Fallback { second: shortened(second, LONGEST_NAME), identity: key.into() }
        };
        for (&index, settled) in ranked.iter().zip(Scope::new(&[]).settle(claims, fallback)) {
            names[index] = settled.name;
        }
    }
    let member = |(field, name): (&'a Field<'a>, Cow<'a, str>)| {
        let variable = escaped(if may_obscure(&name) { name.clone() + "_" } else { name.clone() });
        Member { field, key: escaped(field.key.into()), method: escaped(name), variable, doc: doc(field, strict) }
    };
    fields.into_iter().zip(names).map(member).collect()
}

fn doc(field: &Field<'_>, strict: bool) -> Javadoc {
    let mut text = comment::of_field(&field.doc);
    if text.is_empty() {
        text = ["The property ", field.key, "."].concat().into();
    }
    if field.ty.innermost() == &(Type::Integer { wide: true }) {
        let note =
            if strict { comment::WHOLE_DOUBLE } else { "Only integers that fit 32 bits can be set or read here." };
        text.to_mut().extend(["\n\n", note]);
    }
    Javadoc::new(&text).or_else(|| "A property.".into())
}

/// In an expression, a variable hides a class or package of its name. Trailing underscores do not count, so that
/// adding one never gives the name of another field.
fn may_obscure(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_uppercase()) || matches!(name.trim_end_matches('_'), "com" | "java")
}

/// Keys are annotations' values. For a blank one, Pulumi takes the member's name instead.
fn is_carried(key: &str) -> bool {
    let is_blank = |c: char| match c {
        '\u{85}' | '\u{A0}' | '\u{2007}' | '\u{202F}' => false,
        _ => c.is_whitespace() || matches!(c, '\u{1C}'..='\u{1F}'),
    };
    let bytes = |c: char| match c {
        '\0' => 2,
        '\u{10000}'.. => 6,
        _ => c.len_utf8(),
    };
    !key.chars().all(is_blank)
        && (key.len() < LONGEST_NAME || key.chars().map(bytes).sum::<usize>() <= LONGEST_CONSTANT)
}

fn is_identity(key: &str) -> bool {
    matches!(key, "id" | "urn")
}

#[rustfmt::skip]
fn is_of_object(name: &str) -> bool {
    matches!(name,
        "builder" | "clone" | "equals" | "finalize" | "getClass" | "hashCode" | "notify" | "notifyAll" | "toString"
        | "wait")
}

#[rustfmt::skip]
fn is_of_resource(name: &str) -> bool {
    matches!(name,
        "getChildResources" | "getId" | "getResourceName" | "getResourceType" | "getUrn" | "id" | "idFuture"
        | "pulumiChildResources" | "pulumiResourceName" | "pulumiResourceType" | "urn")
}

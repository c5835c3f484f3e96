//! Prints an argument class.

use std::fmt::Display;

use crdsmith_emit::Code;

use crate::kind::Class;
use crate::members::Member;
use crate::names::ApiNames;
use crate::syntax::{Literal, braces, summary};
use crate::{resource, types};

pub(crate) fn write(code: &mut Code, names: &ApiNames<'_>, class: &Class<'_>) {
    let name = class.name;
    match (class.resource, class.named.description) {
        (Some((_, resource)), _) => summary(code, &format!("The arguments of {resource}.")),
        (None, "") => summary(code, &format!("Part of the arguments of {}.", class.named.gvk.kind)),
        (None, description) => summary(code, description),
    }
    code.join(&["public class ", name, "Args : global::Pulumi.ResourceArgs"]);
    braces(code, |code| {
        for member in class.members.iter().filter(|member| !member.field.output_only) {
            property(code, names, class, member);
            code.blank();
        }
        summary(code, "Arguments with nothing set.");
        code.join(&["public static new ", name, "Args Empty => new();"]);
    });
}

fn property(code: &mut Code, names: &ApiNames<'_>, class: &Class<'_>, member: &Member<'_>) {
    let Member { field, name, store, comment } = member;
    let is_secret = class.resource.is_some_and(|(resource, _)| resource.secrets.contains(&field.key));
    let declare = |code: &mut Code, modifiers: &str, rest: &[&str]| {
        code.line_with(|text| {
            text.push_str(modifiers);
            types::input(text, names, &field.ty);
            text.extend(rest.iter().copied());
        });
    };

    if is_secret {
        secret(code, names, member);
    }
    // Reading a collection creates it, so Pulumi must read the field: one that was never touched is not sent.
    if let Some(store) = store {
        if !is_secret {
            code.line(attribute(member));
        }
        // A program adds undeclared keys in a subclass, where Pulumi does not see private fields.
        declare(code, if class.named.open { "private protected " } else { "private " }, &["? ", store, ";"]);
        code.blank();
    }
    if class.resource.is_some() && resource::is_withheld(field.key) {
        summary(code, "Never sent by a resource: Pulumi keeps this name for itself.");
    } else {
        summary(code, comment);
    }
    if let Some(store) = store {
        declare(code, member.modifiers(), &[" ", name]);
        return braces(code, |code| {
            code.join(&["get => ", store, " ??= new();"]);
            code.join(&["set => ", store, " = value;"]);
        });
    }
    if !is_secret {
        code.line(attribute(member));
    }
    let (optional, initial) = if field.needs_value() { (" ", " = null!;") } else { ("? ", "") };
    declare(code, member.modifiers(), &[optional, name, " { get; set; }", initial]);
}

/// Pulumi reads a secret through this, so it stays one whether it was assigned or filled by an initializer.
fn secret(code: &mut Code, names: &ApiNames<'_>, member: &Member<'_>) {
    let (key, value) = (member.field.key, member.store.as_ref().unwrap_or(&member.name));
    code.line(attribute(member));
    // No other member starts with a lowercase letter.
    code.join(&[
        "internal object? ",
        key,
        "AsSecret => global::",
        &names.package.name,
        ".Utilities.Secret(",
        value,
        ");",
    ]);
    code.blank();
}

fn attribute(member: &Member<'_>) -> impl Display {
    let required = if member.field.needs_value() { ", required: true" } else { "" };
    std::fmt::from_fn(move |f| write!(f, "[Input({}{required})]", Literal(member.field.key)))
}

//! Prints an argument class.

use crdsmith_emit::{Code, is_resource_identity};

use super::members::{CommentedObject, Declaration, modifiers};
use crate::lowered::{CsharpClass, CsharpMember, ObjectClasses};
use crate::syntax::{Literal, braces, summary};

pub(super) fn write(code: &mut Code, package: &str, object: &CommentedObject<'_>, class: &CsharpClass) {
    let ObjectClasses { model, resource, .. } = object.classes;
    match (resource, model.description) {
        (Some(resource), _) => summary(code, &format!("The arguments of {}.", resource.class.name)),
        (None, "") => summary(code, &format!("Part of the arguments of {}.", model.gvk.kind)),
        (None, description) => summary(code, description),
    }
    code.join(&["public class ", &class.name, " : global::Pulumi.ResourceArgs"]);
    braces(code, |code| {
        for declaration in object.declarations(class).filter(|declaration| !declaration.member.field.output_only) {
            property(code, package, object.classes, &declaration);
            code.blank();
        }
        summary(code, "Arguments with nothing set.");
        code.join(&["public static new ", &class.name, " Empty => new();"]);
    });
}

/// The type of an argument's property, in two parts: `ty`, and a `?` if the property can be null.
///
/// A list or a map is never null, because its getter creates it.
pub(crate) fn declared_type<'t>(member: &CsharpMember<'_>, ty: &'t str) -> [&'t str; 2] {
    let is_nullable = member.backing_field.is_none() && !member.field.needs_value();
    [ty, if is_nullable { "?" } else { "" }]
}

fn property(code: &mut Code, package: &str, object: &ObjectClasses<'_>, declaration: &Declaration<'_>) {
    let &Declaration { member, ty, comment } = declaration;
    let CsharpMember { field, name, backing_field, .. } = member;
    let mut secret_accessors = object.resource.iter().flat_map(|resource| &resource.secret_accessors);
    let secret_accessor = secret_accessors.find(|(key, _)| *key == field.key).map(|(_, accessor)| accessor);
    let is_never_sent = object.resource.is_some() && is_resource_identity(field.key);
    let comment = if is_never_sent { "Never sent by a resource: Pulumi keeps this name for itself." } else { comment };
    let [ty, nullable] = declared_type(member, ty);

    // Pulumi reads whichever member has the `Input` attribute. For a secret, that is an accessor which wraps the
    // value, so the value is secret whether it was assigned or filled by a collection initializer.
    if let Some(accessor) = secret_accessor {
        let value = backing_field.as_ref().unwrap_or(name);
        input_attribute(code, member);
        code.line(format_args!("internal object? {accessor} => global::{package}.Utilities.Secret({value});"));
        code.blank();
    }

    if let Some(backing_field) = backing_field {
        // The getter creates an empty collection. Pulumi reads the field instead, so an untouched one is not sent.
        if secret_accessor.is_none() {
            input_attribute(code, member);
        }
        // A program adds undeclared keys in a subclass, through which Pulumi would not see a private field.
        let access = if object.model.open { "private protected " } else { "private " };
        code.join(&[access, ty, "? ", backing_field, ";"]);
        code.blank();
        summary(code, comment);
        code.join(&[modifiers(member), ty, nullable, " ", name]);
        braces(code, |code| {
            code.join(&["get => ", backing_field, " ??= new();"]);
            code.join(&["set => ", backing_field, " = value;"]);
        });
    } else {
        summary(code, comment);
        if secret_accessor.is_none() {
            input_attribute(code, member);
        }
        let initializer = if field.needs_value() { " = null!;" } else { "" };
        code.join(&[modifiers(member), ty, nullable, " ", name, " { get; set; }", initializer]);
    }
}

fn input_attribute(code: &mut Code, member: &CsharpMember<'_>) {
    let required = if member.field.needs_value() { ", required: true" } else { "" };
    code.line(format_args!("[Input({}{required})]", Literal(member.field.key)));
}

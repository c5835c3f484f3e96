//! Prints an output class.

use std::fmt::Write;

use crdsmith_emit::Code;

use super::members::{CommentedObject, Declaration, modifiers};
use crate::lowered::{CsharpClass, CsharpMember, ObjectClasses};
use crate::syntax::{Literal, braces, is_keyword, summary};

pub(super) fn write(code: &mut Code, object: &CommentedObject<'_>, class: &CsharpClass) {
    let model = object.classes.model;
    match model.description {
        "" => summary(code, &format!("Part of the outputs of {}.", model.gvk.kind)),
        description => summary(code, description),
    }
    code.join(&["[OutputType]"]);
    code.join(&["public sealed class ", &class.name]);
    braces(code, |code| {
        for Declaration { member, ty, comment } in object.declarations(class) {
            summary(code, comment);
            code.join(&[modifiers(member), "readonly ", ty, " ", &member.name, ";"]);
            code.blank();
        }
        constructor(code, object.classes, class);
    });
}

fn constructor(code: &mut Code, object: &ObjectClasses<'_>, class: &CsharpClass) {
    code.join(&["[OutputConstructor]"]);
    code.join(&["private ", &class.name, if object.members.is_empty() { "()" } else { "(" }]);
    code.indented(|code| {
        for (index, (member, ty)) in object.typed_members(class).enumerate() {
            code.line_with(|text| {
                if !member.is_key_identifier {
                    // Writing to a String cannot fail.
                    _ = write!(text, "[OutputConstructorParameter({})] ", Literal(member.field.key));
                }
                let end = if index + 1 < object.members.len() { "," } else { ")" };
                text.extend([ty, " ", keyword_escape(member), member.parameter(), end]);
            });
        }
    });
    braces(code, |code| {
        for member in &object.members {
            code.join(&["this.", &member.name, " = ", keyword_escape(member), member.parameter(), ";"]);
        }
    });
}

/// The `@` that a parameter such as `@namespace` needs.
fn keyword_escape(member: &CsharpMember<'_>) -> &'static str {
    if is_keyword(member.parameter()) { "@" } else { "" }
}

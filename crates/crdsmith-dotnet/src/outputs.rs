//! Prints an output class.

use std::fmt::Write;

use crdsmith_emit::Code;

use crate::kind::Class;
use crate::members::Member;
use crate::names::ApiNames;
use crate::syntax::{Literal, braces, is_keyword, summary};
use crate::types::{self, Place};

pub(crate) fn write(code: &mut Code, names: &ApiNames<'_>, class: &Class<'_>) {
    match class.named.description {
        "" => summary(code, &format!("Part of the outputs of {}.", class.named.gvk.kind)),
        description => summary(code, description),
    }
    code.join(&["[OutputType]"]);
    code.join(&["public sealed class ", class.name]);
    braces(code, |code| {
        for member in &class.members {
            summary(code, &member.comment);
            code.line_with(|text| {
                text.extend([member.modifiers(), "readonly "]);
                types::value(text, names, &member.field.ty, Place::Output);
                text.extend([" ", &member.name, ";"]);
            });
            code.blank();
        }
        constructor(code, names, class);
    });
}

fn constructor(code: &mut Code, names: &ApiNames<'_>, class: &Class<'_>) {
    code.join(&["[OutputConstructor]"]);
    code.join(&["private ", class.name, if class.members.is_empty() { "()" } else { "(" }]);
    code.indented(|code| {
        for (index, member) in class.members.iter().enumerate() {
            code.line_with(|text| {
                if !member.has_legal_key() {
                    // Writing to a String cannot fail.
                    _ = write!(text, "[OutputConstructorParameter({})] ", Literal(member.field.key));
                }
                types::value(text, names, &member.field.ty, Place::Output);
                let [escape, name] = parameter(member);
                text.extend([" ", escape, name, if index + 1 < class.members.len() { "," } else { ")" }]);
            });
        }
    });
    braces(code, |code| {
        for member in &class.members {
            let [escape, name] = parameter(member);
            code.join(&["this.", &member.name, " = ", escape, name, ";"]);
        }
    });
}

/// Pulumi matches a parameter to a key by its name. A key that is no name lends it the member's, which no legal key
/// can be: that key would have chosen first.
fn parameter<'m>(member: &'m Member<'_>) -> [&'m str; 2] {
    let name = if member.has_legal_key() { member.field.key } else { &member.name };
    [if is_keyword(name) { "@" } else { "" }, name]
}

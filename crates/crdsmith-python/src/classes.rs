//! Prints the three classes that stand for a type: its `Args`, its typed dict and its output.

use std::borrow::Cow;

use crdsmith_emit::{Code, comment};
use crdsmith_model::{Field, NamedType};

use crate::annotation::{Form, Speller};
use crate::members::{self, Owner};
use crate::source::Word;
use crate::syntax;

pub(crate) struct Member<'a> {
    pub name: Cow<'a, str>,
    pub field: &'a Field<'a>,
    pub doc: Cow<'a, str>,
}

/// A type's members, the required ones first, as Pulumi demands.
pub(crate) fn members_of<'a>(named: &'a NamedType<'a>, owner: Owner) -> Vec<Member<'a>> {
    let names = members::settle(&named.fields, owner).into_iter().zip(&named.fields);
    let mut all: Vec<_> =
        names.map(|(name, field)| Member { name, field, doc: comment::of_field(&field.doc) }).collect();
    all.sort_by_key(|member| !member.field.required);
    all
}

/// Prints a class in the speller's form. `name` is without the `Dict` of a typed dict.
pub(crate) fn class<'m>(
    code: &mut Code,
    speller: &Speller<'_>,
    name: &str,
    doc: &str,
    members: impl Iterator<Item = &'m Member<'m>> + Clone,
) {
    let word = |word| speller.words.get(word);
    // `Required` in a postponed annotation is lost on `__required_keys__`, so the others are marked instead.
    let total = members.clone().any(|member| member.field.required);
    match speller.form {
        Form::Class | Form::Either => {
            code.join(&["@", word(Word::Utilities), ".input_type"]);
            code.join(&["class ", name, ":"]);
        }
        Form::Dict => {
            code.join(&["class ", name, "Dict(", word(Word::TypedDict), if total { "):" } else { ", total=False):" }]);
        }
        Form::Output => {
            code.join(&["@", word(Word::Utilities), ".output_type"]);
            code.join(&["class ", name, "(", word(Word::Utilities), ".OutputDict):"]);
        }
    }
    code.indented(|code| {
        if !doc.is_empty() {
            syntax::doc(code, doc);
            code.blank();
        }
        for member in members {
            code.line_with(|text| {
                text.extend([&*member.name, ": "]);
                if speller.form == Form::Dict {
                    key(text, speller, member, total)
                } else {
                    attribute(text, speller, member)
                }
            });
            syntax::doc(code, &member.doc);
        }
    });
}

fn key(text: &mut String, speller: &Speller<'_>, Member { field, .. }: &Member<'_>, total: bool) {
    let marked = total && !field.required;
    if marked {
        text.extend([speller.words.get(Word::NotRequired), "["]);
    }
    speller.member(text, &field.ty, !field.required);
    if marked {
        text.push(']');
    }
}

fn attribute(text: &mut String, speller: &Speller<'_>, Member { name, field, .. }: &Member<'_>) {
    speller.member(text, &field.ty, !field.required);
    if name == field.key && !field.required {
        text.push_str(" = None");
    } else {
        text.extend([" = ", speller.words.get(Word::Pulumi), ".property("]);
        push_key(text, speller, field);
        text.push_str(if field.required { ")" } else { ", default=None)" });
    }
    if speller.form == Form::Output && is_method_of_dict(name) {
        text.push_str("  # type: ignore[assignment]");
    }
}

/// Appends the expression for a field's key on the wire.
pub(crate) fn push_key(text: &mut String, speller: &Speller<'_>, field: &Field<'_>) {
    if field.key.is_empty() {
        text.extend([speller.words.get(Word::Utilities), ".EMPTY_KEY"]);
    } else {
        syntax::push_string(text, field.key);
    }
}

/// A field hides the method, as in every Pulumi SDK: `requirement.values` is the list from the cluster.
fn is_method_of_dict(name: &str) -> bool {
    matches!(name, "clear" | "copy" | "fromkeys" | "get" | "items" | "keys")
        || matches!(name, "pop" | "popitem" | "setdefault" | "update" | "values")
}

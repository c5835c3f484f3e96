//! Escapes a member's names, type and comment once, since a class prints each of them several times.

use std::borrow::Cow;

use crdsmith_emit::comment;
use crdsmith_model::{Field, Type};

use super::imports::Imports;
use crate::lowered::{JavaClass, JavaType};
use crate::syntax::{Javadoc, escaped};

/// A member of a class, as source text.
pub(super) struct Property<'a> {
    pub field: &'a Field<'a>,
    pub ty: &'a JavaType,
    /// `ty`, as the class's file writes it.
    pub type_name: String,
    /// The key, escaped for a string literal.
    pub key: Cow<'a, str>,
    pub method: Cow<'a, str>,
    pub variable: Cow<'a, str>,
    pub doc: &'a Javadoc,
}

/// The properties of a class. `docs` comes from [`member_docs`].
pub(super) fn properties<'a>(
    class: &'a JavaClass<'a>,
    docs: &'a [Javadoc],
    imports: &Imports<'_>,
) -> Vec<Property<'a>> {
    let properties = class.typed_members().zip(docs).map(|((member, ty), doc)| Property {
        field: member.field,
        ty,
        type_name: imports.spell(ty),
        key: escaped(member.field.key.into()),
        method: escaped(Cow::Borrowed(&member.method)),
        variable: escaped(Cow::Borrowed(&member.variable)),
        doc,
    });
    properties.collect()
}

/// The comment on each member of a class.
pub(super) fn member_docs(class: &JavaClass<'_>, strict: bool) -> Vec<Javadoc> {
    class.members.iter().map(|member| field_doc(member.field, strict)).collect()
}

fn field_doc(field: &Field<'_>, strict: bool) -> Javadoc {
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

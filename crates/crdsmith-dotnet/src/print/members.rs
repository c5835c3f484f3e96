//! What the declarations of a member have in common in all its classes: the comment and the modifiers.

use std::borrow::Cow;

use crdsmith_emit::comment;
use crdsmith_model::Type;

use crate::lowered::{CsharpClass, CsharpMember, ObjectClasses};

/// An object with the comment on each member, which is worded once for up to three classes.
pub(super) struct CommentedObject<'a> {
    pub classes: &'a ObjectClasses<'a>,
    comments: Vec<Cow<'a, str>>,
}

/// A member as one class declares it.
pub(super) struct Declaration<'a> {
    pub member: &'a CsharpMember<'a>,
    pub ty: &'a str,
    pub comment: &'a str,
}

impl<'a> CommentedObject<'a> {
    pub fn new(classes: &'a ObjectClasses<'a>, strict: bool) -> Self {
        Self { classes, comments: classes.members.iter().map(|member| comment_on(member, strict)).collect() }
    }

    /// The members of one of the object's classes.
    pub fn declarations(&'a self, class: &'a CsharpClass) -> impl Iterator<Item = Declaration<'a>> {
        let members = self.classes.typed_members(class).zip(&self.comments);
        members.map(|((member, ty), comment)| Declaration { member, ty, comment })
    }
}

/// The modifiers of a member, with a space after them.
pub(super) fn modifiers(member: &CsharpMember<'_>) -> &'static str {
    if member.hides_inherited { "public new " } else { "public " }
}

/// Never empty, because the compiler warns of a public member without a comment.
fn comment_on<'a>(member: &CsharpMember<'a>, strict: bool) -> Cow<'a, str> {
    let field = member.field;
    let mut text = comment::of_field(&field.doc);
    if text.trim().is_empty() {
        text = format!("The property `{}`.", field.key).into();
    } else if !member.is_key_identifier {
        text.to_mut().extend(["\n\nIts key is `", field.key, "`."]);
    }
    if *field.ty.innermost() == (Type::Integer { wide: true }) {
        let note =
            if strict { comment::WHOLE_DOUBLE } else { "Limited to 32 bits here, though the schema allows more." };
        text.to_mut().extend(["\n\n", note]);
    }
    text
}

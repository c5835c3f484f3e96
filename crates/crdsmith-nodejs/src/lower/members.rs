//! Lowers fields to the members of interfaces and classes.

use std::borrow::Cow;

use crdsmith_model::{Field, NamedType, Side};

use super::Speller;
use crate::syntax;

/// Room for most spelled types, so that spelling a type allocates once.
const USUAL_TYPE_LENGTH: usize = 96;

/// A member of an interface, or an output of a resource.
pub(crate) struct Member<'a> {
    pub field: &'a Field<'a>,
    /// The field's key, in quotes unless it is an identifier.
    pub name: Cow<'a, str>,
    pub spelled_type: String,
    /// Whether a `?` follows the name.
    pub is_optional: bool,
    pub deprecation: Option<&'static str>,
}

/// What stands between the braces of an interface.
pub(crate) struct Interface<'a> {
    pub members: Vec<Member<'a>>,
    /// `pulumi_`, beside a field `pulumi`. crd2pulumi adds the `_`, also on the wire, and programs that use its
    /// spelling must still compile.
    pub legacy_member: Option<Box<Member<'a>>>,
    /// Whether it takes keys beside its members.
    pub is_open: bool,
}

impl<'a> Member<'a> {
    fn of_interface(field: &'a Field<'a>, is_required: bool, speller: Speller<'_>) -> Self {
        let is_optional = speller.side == Side::Input && !is_required;
        let mut spelled_type = String::with_capacity(USUAL_TYPE_LENGTH);
        speller.push_wrapped(&mut spelled_type, &field.ty, is_optional);
        if is_optional && is_inherited(field.key) {
            spelled_type.push_str(" | globalThis.Function");
        }
        Self { field, name: syntax::key(field.key), spelled_type, is_optional, deprecation: None }
    }

    pub fn resource_output(field: &'a Field<'a>, speller: Speller<'_>) -> Self {
        let mut spelled_type = String::with_capacity(USUAL_TYPE_LENGTH);
        spelled_type.push_str("pulumi.Output<");
        speller.push_plain(&mut spelled_type, &field.ty);
        spelled_type.push('>');
        Self { field, name: syntax::key(field.key), spelled_type, is_optional: false, deprecation: None }
    }
}

impl<'a> Interface<'a> {
    /// The interface with these `fields` of the type `named`.
    pub fn new(named: &'a NamedType<'a>, fields: impl Iterator<Item = &'a Field<'a>>, speller: Speller<'_>) -> Self {
        let members = fields.map(|field| Member::of_interface(field, field.required, speller)).collect();
        Self { members, legacy_member: legacy_member(named, speller).map(Box::new), is_open: named.open }
    }
}

fn legacy_member<'a>(named: &'a NamedType<'a>, speller: Speller<'_>) -> Option<Member<'a>> {
    const NAME: &str = "pulumi_";
    const REASON: &str = "crd2pulumi's spelling, which the cluster does not know. Use `pulumi`.";
    let field = named.fields.iter().find(|field| field.key == "pulumi")?;
    if named.fields.iter().any(|other| other.key == NAME) {
        return None;
    }
    Some(Member { name: NAME.into(), deprecation: Some(REASON), ..Member::of_interface(field, false, speller) })
}

/// Every object inherits these keys, so an object that does not set such a key still has a function there.
pub(super) fn is_inherited(key: &str) -> bool {
    matches!(key, "constructor" | "hasOwnProperty" | "isPrototypeOf" | "propertyIsEnumerable")
        || matches!(key, "toLocaleString" | "toString" | "valueOf")
}

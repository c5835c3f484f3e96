//! Settles the names of a class's members.

use std::borrow::Cow;

use crdsmith_emit::{Fallback, Scope};
use crdsmith_model::naming::is_letter_or_digit;
use crdsmith_model::{Field, NamedType, Type};

use super::reserved::{is_reserved_member, is_reserved_on_resources};
use crate::lowered::ClassMember;

/// What the members belong to, which decides the names that they cannot have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MemberOwner {
    /// An input or output type.
    Type,
    /// A resource and the class of its arguments.
    Resource,
}

/// The members of a type's classes, with the required members first.
pub(super) fn of_class<'a>(named: &'a NamedType<'a>, owner: MemberOwner) -> Vec<ClassMember<'a>> {
    let names = settle(&named.fields, owner);
    let mut members: Vec<_> =
        names.into_iter().zip(&named.fields).map(|(name, field)| ClassMember { name, field }).collect();
    members.sort_by_key(|member| !member.field.required);
    members
}

/// What the official Kubernetes SDK calls a key. No two keys of one of its types clash.
pub(crate) fn official_name(key: &str) -> Cow<'_, str> {
    avoid_reserved(snake_case(key), MemberOwner::Type)
}

/// A distinct name for each field, in the order of the fields.
fn settle<'a>(fields: &[Field<'a>], owner: MemberOwner) -> Vec<Cow<'a, str>> {
    let wishes: Vec<_> = fields.iter().map(|field| avoid_reserved(snake_case(field.key), owner)).collect();
    // Clashes are rare, and sorting finds them more quickly than a `Scope` does.
    let mut sorted: Vec<&str> = wishes.iter().map(|wish| &**wish).collect();
    sorted.sort_unstable();
    if sorted.windows(2).all(|pair| pair[0] != pair[1]) {
        return wishes;
    }

    // The root's `apiVersion` and `kind` choose first. Next comes a key that already is the name, such as `jwks_uri`:
    // if `jwksUri` had that name, Pulumi would rename a dict's key `jwks_uri` on its way to the cluster. Among the
    // rest, the key with the fewest capitals wins: `proxyUrl` before `proxyURL`.
    let rank = |index: usize| {
        let Field { key, ty, .. } = &fields[index];
        (!matches!(ty, Type::Constant(_)), *key != wishes[index], key.matches(char::is_uppercase).count())
    };
    let fallback = |index: usize| {
        let key = fields[index].key;
        Fallback { second: avoid_reserved(second_choice(key, &wishes[index]), owner).into(), identity: key.to_owned() }
    };
    Scope::new(&[]).settle_ranked(&wishes, rank, fallback)
}

/// The name to try if `wish` is taken: the key itself if it is an identifier that starts in lowercase, and so cannot
/// hide a class. Otherwise `wish` with an underscore at the end.
fn second_choice<'a>(key: &'a str, wish: &'a str) -> Cow<'a, str> {
    let is_usable = key.starts_with(char::is_lowercase) && key.chars().all(|c| c == '_' || is_letter_or_digit(c));
    if is_usable && key != wish {
        key.into()
    } else if wish.ends_with('_') {
        wish.into()
    } else {
        format!("{wish}_").into()
    }
}

/// A key in snake case, as crd2pulumi spells it: `pod_cidrs` for `podCIDRs`. The result never starts with two
/// underscores, because Python mangles such a name inside a class.
pub(super) fn snake_case(key: &str) -> Cow<'_, str> {
    if !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return key.into();
    }
    // Pulumi's code generator, which crd2pulumi uses, has this one exception.
    if key == "openXJsonSerDe" {
        return "open_x_json_ser_de".into();
    }
    let mut name = String::with_capacity(key.len() + 4);
    if key.is_empty() || key.starts_with(|first: char| first.is_ascii_digit()) {
        name.push('_');
    }
    let mut rest = key.chars().map(|c| if is_letter_or_digit(c) { c } else { '_' }).peekable();
    let mut previous = None;
    while let Some(c) = rest.next() {
        if c.is_uppercase() {
            // The `S` of `HTTPServer` starts a word. The `R` of `CIDRs` does not, since `s` makes a plural.
            let precedes_word_tail =
                rest.peek().is_some_and(|&next| !next.is_uppercase() && !next.is_ascii_digit() && next != 's');
            let starts_word = previous.is_some_and(|previous: char| !previous.is_uppercase() || precedes_word_tail);
            if starts_word && name != "_" {
                name.push('_');
            }
            name.extend(c.to_lowercase());
        } else if c != '_' || name != "_" {
            name.push(c);
        }
        previous = Some(c);
    }
    name.into()
}

/// Appends an underscore to a name that a member cannot have: `from` becomes `from_`.
fn avoid_reserved(name: Cow<'_, str>, owner: MemberOwner) -> Cow<'_, str> {
    let is_reserved = is_reserved_member(&name) || (owner == MemberOwner::Resource && is_reserved_on_resources(&name));
    if is_reserved { format!("{name}_").into() } else { name }
}

#[cfg(test)]
mod tests {
    use crdsmith_model::Doc;

    use super::*;

    fn check(owner: MemberOwner, keys: &[&str], expected: &[&str]) {
        let field = |key| Field {
            key,
            ty: Type::String,
            required: false,
            output_only: false,
            is_root_status: false,
            doc: Doc::default(),
        };
        assert_eq!(settle(&keys.iter().copied().map(field).collect::<Vec<_>>(), owner), expected);
    }

    #[test]
    fn keys_are_spelled_as_crd2pulumi_spells_them() {
        for (key, name) in [
            ("podCIDRs", "pod_cidrs"),
            ("openAPIV3Schema", "open_apiv3_schema"),
            ("stubPKCS10Request", "stub_pkcs10_request"),
            ("HTTPServer", "http_server"),
            ("s3URL", "s3_url"),
            ("IPv6", "i_pv6"),
            ("TLSsecret", "tlssecret"),
            ("$ref", "_ref"),
            ("foo-Bar", "foo__bar"),
            ("3scale", "_3scale"),
            ("exec", "exec_"),
            ("From", "from_"),
            ("get", "get"),
        ] {
            check(MemberOwner::Type, &[key], &[name]);
        }
    }

    #[test]
    fn no_name_is_mangled() {
        check(MemberOwner::Type, &["", "-Xmx", "__init__"], &["_", "_xmx", "_init__"]);
    }

    #[test]
    fn a_key_that_is_a_name_keeps_it() {
        check(MemberOwner::Type, &["jwksUri", "jwks_uri"], &["jwksUri", "jwks_uri"]);
        check(MemberOwner::Type, &["proxyURL", "proxyUrl"], &["proxyURL", "proxy_url"]);
        check(MemberOwner::Type, &["Optional", "optional"], &["optional_", "optional"]);
    }

    #[test]
    fn a_resource_keeps_its_own_members() {
        check(
            MemberOwner::Resource,
            &["$type", "get", "id", "opts", "opts_"],
            &["_type_", "get_", "id", "opts", "opts__"],
        );
    }
}

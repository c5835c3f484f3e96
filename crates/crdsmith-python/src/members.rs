//! Settles the names of a class's members.

use std::borrow::Cow;

use crdsmith_emit::{Claim, Fallback, Scope};
use crdsmith_model::naming::is_letter_or_digit;
use crdsmith_model::{Field, Type};

use crate::source::Word;
use crate::syntax::is_keyword;

/// What the fields are members of, which decides the names that they cannot have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Owner {
    Type,
    /// A resource and its arguments, which Pulumi matches by name.
    Resource,
}

/// A name for each field, in their order.
pub(crate) fn settle<'a>(fields: &[Field<'a>], owner: Owner) -> Vec<Cow<'a, str>> {
    let mut names: Vec<_> = fields.iter().map(|field| escaped(snake_case(field.key), owner)).collect();
    let mut sorted: Vec<&str> = names.iter().map(|name| &**name).collect();
    sorted.sort_unstable();
    if sorted.windows(2).all(|pair| pair[0] != pair[1]) {
        return names;
    }

    // A key that is its own name must keep it, or a dict with that key would reach the cluster with another.
    // After it comes the key without an acronym: `proxyUrl` before `proxyURL`.
    let mut order: Vec<_> = (0..fields.len()).collect();
    order.sort_by_cached_key(|&index| {
        let Field { key, ty, .. } = &fields[index];
        (!matches!(ty, Type::Constant(_)), *key != names[index], key.matches(char::is_uppercase).count())
    });
    let claims = order.iter().map(|&index| Claim::new(names[index].clone())).collect();
    let settled = Scope::new(&[]).settle(claims, |rank| {
        let (key, wish) = (fields[order[rank]].key, &names[order[rank]]);
        Fallback { second: escaped(second_name(key, wish), owner).into(), identity: key.to_owned() }
    });
    for (index, settled) in order.into_iter().zip(settled) {
        names[index] = settled.name;
    }
    names
}

/// The key itself, if it is an identifier that cannot hide a class.
fn second_name<'a>(key: &'a str, wish: &'a str) -> Cow<'a, str> {
    let legal = key.starts_with(char::is_lowercase) && key.chars().all(|c| c == '_' || is_letter_or_digit(c));
    if legal && key != wish {
        key.into()
    } else if wish.ends_with('_') {
        wish.into()
    } else {
        format!("{wish}_").into()
    }
}

/// crd2pulumi's spelling of a key, but never with two leading underscores, which Python mangles inside a class.
pub(crate) fn snake_case(key: &str) -> Cow<'_, str> {
    if !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return key.into();
    }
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
            let ends_acronym = rest.peek().is_some_and(|&it| !it.is_uppercase() && !it.is_ascii_digit() && it != 's');
            if previous.is_some_and(|previous: char| !previous.is_uppercase() || ends_acronym) && name != "_" {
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

fn escaped(name: Cow<'_, str>, owner: Owner) -> Cow<'_, str> {
    let taken = is_keyword(&name) || is_taken(&name) || (owner == Owner::Resource && is_taken_on_resources(&name));
    if taken { format!("{name}_").into() } else { name }
}

/// Python 2's keywords, which crd2pulumi avoids, and what the body of a class or Pulumi's runtime needs.
fn is_taken(name: &str) -> bool {
    matches!(name, "exec" | "print" | "pulumi")
        || matches!(name, "_pulumi_input_type" | "_pulumi_output_type" | "_translate_property")
        || Word::is_private_spelling(name)
}

/// The members of `pulumi.CustomResource` but `id` and `urn`, and the keywords that [`keyword`] makes.
fn is_taken_on_resources(name: &str) -> bool {
    matches!(name, "get" | "get_provider" | "translate_input_property" | "translate_output_property")
        || matches!(name, "pulumi_resource_name" | "pulumi_resource_type" | "pulumi_type")
        || matches!(name, "_aliases" | "_get_providers" | "_name" | "_plugin_download_url" | "_protect")
        || matches!(name, "_provider" | "_providers" | "_transformations" | "_type" | "_version")
        || matches!(name, "opts_" | "resource_name_")
}

/// The keyword by which a resource's constructor takes a member.
pub(crate) fn keyword(member: &str) -> &str {
    match member {
        "opts" => "opts_",
        "resource_name" => "resource_name_",
        _ => member,
    }
}

#[cfg(test)]
mod tests {
    use crdsmith_model::Doc;

    use super::*;

    fn check(owner: Owner, keys: &[&str], expected: &[&str]) {
        let field = |key| Field { key, ty: Type::String, required: false, output_only: false, doc: Doc::default() };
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
            check(Owner::Type, &[key], &[name]);
        }
    }

    #[test]
    fn no_name_is_mangled() {
        check(Owner::Type, &["", "-Xmx", "__init__"], &["_", "_xmx", "_init__"]);
    }

    #[test]
    fn a_key_that_is_a_name_keeps_it() {
        check(Owner::Type, &["jwksUri", "jwks_uri"], &["jwksUri", "jwks_uri"]);
        check(Owner::Type, &["proxyURL", "proxyUrl"], &["proxyURL", "proxy_url"]);
        check(Owner::Type, &["Optional", "optional"], &["optional_", "optional"]);
    }

    #[test]
    fn a_resource_keeps_its_own_members() {
        check(Owner::Resource, &["$type", "get", "id", "opts", "opts_"], &["_type_", "get_", "id", "opts", "opts__"]);
    }
}

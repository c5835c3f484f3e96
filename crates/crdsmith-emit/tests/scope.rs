//! How clashing names are settled.
#![cfg(test)]

use crdsmith_emit::{Claim, Fallback, Scope, fill};

fn settle<'a>(mut scope: Scope<'a>, claims: Vec<Claim<'a>>) -> Vec<String> {
    let wishes: Vec<_> = claims.iter().map(|claim| claim.wish.to_string()).collect();
    let fallback = |index: usize| Fallback { second: format!("{}_", wishes[index]), identity: wishes[index].clone() };
    scope.settle(claims, fallback).into_iter().map(|settled| settled.name.into_owned()).collect()
}

#[test]
fn a_fallback_never_takes_a_later_wish() {
    let names = settle(Scope::new(&["if"]), ["if", "a", "a", "a_"].map(Claim::new).into());
    // The tag is blake3 of the identity, and is part of generated names for good.
    assert_eq!(names, ["if_", "a", "a_17762f", "a_"]);
}

#[test]
fn a_name_is_granted_only_with_all_that_derive_from_it() {
    let claim = |wish| Claim { derived: &[("", "Args"), ("New", "")], ..Claim::new(wish) };
    assert_eq!(
        settle(Scope::new(&[]), ["FooArgs", "Foo", "Bar", "NewBar"].map(claim).into()),
        ["FooArgs", "Foo_", "Bar", "NewBar_"]
    );
}

#[test]
fn file_names_suit_every_file_system() {
    let (long_a, long_b) = ("x".repeat(150) + "a" + &"y".repeat(150), "x".repeat(150) + "b" + &"y".repeat(150));
    let names = settle(Scope::of_files(&[]), ["foo", "Foo", "NUL", "com1", &long_a, &long_b].map(Claim::new).into());
    assert_eq!(names[..4], ["foo", "Foo_", "NUL_", "com1_"]);
    assert!(names[4] != names[5] && names[4].len() <= 180);
}

#[test]
fn a_value_is_not_read_as_a_template() {
    assert_eq!(fill("{{a}} {{b}} {{c}}", &[("a", "{{b}}"), ("b", "2")]), "{{b}} 2 {{c}}");
}

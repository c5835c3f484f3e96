//! How the values of an enum are named.
#![cfg(test)]

use crdsmith_emit::constant_names;
use crdsmith_model::Literal;

/// Checks both orders, since the names depend on the set of values alone.
fn check(pairs: &[(&str, &str)]) {
    for pairs in [pairs.to_vec(), pairs.iter().rev().copied().collect()] {
        let (values, names): (Vec<_>, Vec<_>) = pairs.into_iter().map(|it| (Literal::Text(it.0.into()), it.1)).unzip();
        assert_eq!(constant_names(&values, &["ToString"]), names);
    }
}

#[test]
fn symbols_and_digits_are_spelled_out() {
    check(&[("=", "Equal"), ("!~", "NotTilde"), ("/", "Slash"), ("a*", "AStar"), ("😀", "U1F600"), ("", "Empty")]);
    check(&[("1st", "Value1st"), ("1.2", "Value1_2"), ("12", "Value12"), ("-1", "Minus1"), ("two words", "TwoWords")]);
}

#[test]
fn values_that_differ_by_case_or_punctuation_each_keep_a_name() {
    check(&[("keep", "Keep_"), ("Keep", "Keep"), ("KEEP", "KEEP")]);
    check(&[("hash-mod", "HashDashMod"), ("hash_mod", "HashUnderscoreMod"), ("HashMod", "HashMod")]);
    check(&[("", "Empty_"), ("empty", "Empty"), ("toString", "ToString_")]);
}

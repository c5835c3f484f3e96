//! A quick, seeded run of every target, so that none breaks between the long runs.
#![cfg(test)]

use crdsmith_fuzz::TARGETS;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const AWKWARD: &str =
    r#"([*/\\"'`${@<>&u \n\r\t\x00\x1b\x{85}\x{2028}\x{202e}é😀\x{e0041}]|\+build|go:build|"""|u000a){0,12}"#;
const CRD: &str = include_str!("../../fixtures/widgets.crd.yaml");

#[test]
fn every_language_has_a_target() {
    for language in crdsmith_engine::registry::languages() {
        assert!(TARGETS.iter().any(|(name, _)| *name == language.key), "{}", language.key);
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn awkward_text_passes_every_target(text in AWKWARD) {
        TARGETS.iter().for_each(|(_, target)| target(text.as_bytes()));
    }

    #[test]
    fn a_crd_with_awkward_text_anywhere_is_ingested(text in AWKWARD, at in 0..CRD.len()) {
        let (before, after) = CRD.as_bytes().split_at(at);
        TARGETS[0].1(&[before, text.as_bytes(), after].concat());
    }
}

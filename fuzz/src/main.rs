//! Gives libFuzzer the target that `CRDSMITH_FUZZ` names.
#![no_main]

use std::sync::LazyLock;

use crdsmith_fuzz::{TARGETS, Target};

static CHOSEN: LazyLock<Option<Target>> = LazyLock::new(|| {
    let wanted = std::env::var("CRDSMITH_FUZZ").ok()?;
    TARGETS.into_iter().find_map(|(name, target)| (name == wanted).then_some(target))
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    assert!(CHOSEN.map(|target| target(bytes)).is_some(), "CRDSMITH_FUZZ names no target");
});

//! Bounds the nesting of `[` and `{` before serde_yaml sees it.
//!
//! serde_yaml loads a whole document before it checks depth, in time that grows with the square of the nesting.

use saphyr_parser::{Event, Parser};

/// serde_yaml and serde_json both stop here. Real CRDs reach 58 levels.
pub(super) const MAX_DEPTH: usize = 128;

/// The line, counted from 0, on which the text nests too deeply.
pub(super) fn too_deep(text: &str) -> Option<usize> {
    if !may_nest_deeply(text.as_bytes()) {
        return None;
    }
    let mut depth = 0usize;
    for event in Parser::new_from_str(text) {
        match event {
            Ok((Event::SequenceStart(..) | Event::MappingStart(..), span)) => {
                depth += 1;
                if depth > MAX_DEPTH {
                    return Some(span.start.line().saturating_sub(1));
                }
            }
            Ok((Event::SequenceEnd | Event::MappingEnd, _)) => depth = depth.saturating_sub(1),
            Ok(_) => {}
            // saphyr reads ahead, and so may meet a limit of its own first. Other errors are serde_yaml's to word.
            Err(error) => return error.info().contains("recursion").then(|| error.marker().line().saturating_sub(1)),
        }
    }
    None
}

/// A quick test that spares most texts a second parse. It counts the brackets that might stay open. A bracket that is
/// closed before any quote, comment or tag begins surely does not, and that covers most brackets in prose.
fn may_nest_deeply(bytes: &[u8]) -> bool {
    const HARMLESS: usize = 1000;
    let stays_open = |&at: &usize| {
        let next = bytes[at + 1..].iter().find(|byte| b"[]{}\"'#!".contains(byte));
        !matches!(next, Some(b']' | b'}'))
    };
    memchr::memchr2_iter(b'[', b'{', bytes).filter(stays_open).nth(HARMLESS).is_some()
}

//! Refuses the one use of anchors that serde_yaml gets wrong.
//!
//! YAML lets a document define an anchor again. serde_yaml then gives the next anchor the same number, and aliases of
//! the first silently take the value of the second.

use std::collections::HashSet;

use crdsmith_diagnostic::{Diagnostic, codes};
use saphyr_parser::{Event, Parser};

use super::Text;
use crate::fields::Checked;

pub(super) fn check(text: &Text<'_>) -> Checked<()> {
    let candidates: Vec<_> = candidates(text.body()).collect();
    if candidates.iter().map(|(_, name)| name).collect::<HashSet<_>>().len() == candidates.len() {
        return Ok(());
    }
    // Prose has ampersands too, so only a real parser can tell. It does not name anchors: each is the first
    // candidate in its node.
    let (mut defined, mut again) = (HashSet::new(), None);
    let mut offsets = text.body().char_indices().enumerate().peekable();
    for (event, span) in Parser::new_from_str(text.body()).map_while(Result::ok) {
        match event {
            Event::DocumentStart(_) => (defined, again) = (HashSet::new(), None),
            Event::Scalar(_, _, 1.., _) | Event::SequenceStart(1.., _) | Event::MappingStart(1.., _) => {
                if let Some((offset, name)) = again {
                    let message = format!("the anchor `{name}` is defined again, which crdsmith cannot follow");
                    let error = Diagnostic::error(codes::INVALID_SYNTAX, message, "give each anchor its own name");
                    return Err(Box::new(error.at(text.location(offset))));
                }
                while offsets.next_if(|(index, _)| *index < span.start.index()).is_some() {}
                let node = offsets.peek().map_or(text.body().len(), |(_, (offset, _))| *offset);
                let anchor = candidates.get(candidates.partition_point(|(offset, _)| *offset < node));
                again = anchor.copied().filter(|(_, name)| !defined.insert(*name));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Each `&name` that could be an anchor, with its offset.
fn candidates(body: &str) -> impl Iterator<Item = (usize, &str)> {
    memchr::memchr_iter(b'&', body.as_bytes()).filter_map(|at| {
        let rest = &body[at + 1..];
        let name =
            &rest[..rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '-').unwrap_or(rest.len())];
        let starts_node = at == 0 || body[..at].ends_with([' ', '\t', '\n', '[', '{', ',', ':']);
        (starts_node && !name.is_empty()).then_some((at, name))
    })
}

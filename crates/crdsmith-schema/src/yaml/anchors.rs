//! Works around the one use of anchors that serde_yaml gets wrong.
//!
//! YAML lets a document define an anchor again. serde_yaml then gives the next anchor the same number, and aliases of
//! the first silently take the value of the second. So each such anchor gets a name of its own before serde_yaml runs.

use std::collections::{HashMap, HashSet};

use saphyr_parser::{Event, Parser, ScanError};

use super::{Text, hints, yaml_cuts};
use crate::fields::Checked;

/// The text with a suffix on each repeated anchor and on its aliases, or `None` if no alias is in doubt.
pub(super) fn rename_repeated(text: &Text<'_>) -> Checked<Option<String>> {
    let body = text.body();
    if !has_alias_of_repeated_anchor(body) {
        return Ok(None);
    }
    let (mut renamed, mut start) = (String::with_capacity(body.len()), 0);
    for end in yaml_cuts::document_starts(body.as_bytes()).chain([body.len()]) {
        let document = &body[start..end];
        if has_alias_of_repeated_anchor(document) {
            let unreadable = |error: ScanError| {
                let offset =
                    document.char_indices().nth(error.marker().index()).map_or(end, |(offset, _)| start + offset);
                hints::unreadable(text, &format!("invalid YAML: {}", error.info()), Some(offset))
            };
            renamed.push_str(&rename_in_document(document).map_err(unreadable)?);
        } else {
            renamed.push_str(document);
        }
        start = end;
    }
    Ok(Some(renamed))
}

/// A quick test, which prose can pass too.
fn has_alias_of_repeated_anchor(body: &str) -> bool {
    let mut names = HashSet::new();
    let repeated: HashSet<_> =
        candidates(body, b'&').map(|(_, name)| name).filter(|name| !names.insert(*name)).collect();
    !repeated.is_empty() && candidates(body, b'*').any(|(_, name)| repeated.contains(name))
}

fn rename_in_document(body: &str) -> Result<String, ScanError> {
    let anchors: Vec<_> = candidates(body, b'&').collect();
    let names: HashSet<_> = anchors.iter().map(|&(_, name)| name).collect();
    let aliases: Vec<_> = candidates(body, b'*').collect();

    // Prose has ampersands too, so only a real parser can tell. saphyr numbers anchors instead of naming them, so the
    // name is taken from the first candidate in the node.
    let mut offsets = body.char_indices().enumerate().peekable();
    let mut defined = HashSet::new();
    let mut suffixes: HashMap<usize, String> = HashMap::new();
    let (mut renamed, mut copied, mut last_number) = (String::new(), 0, 1);
    for event in Parser::new_from_str(body) {
        let (event, span) = event?;
        let (id, candidates) = match event {
            Event::Scalar(_, _, id @ 1.., _) | Event::SequenceStart(id @ 1.., _) | Event::MappingStart(id @ 1.., _) => {
                (id, &anchors)
            }
            Event::Alias(id) => (id, &aliases),
            _ => continue,
        };
        while offsets.next_if(|(index, _)| *index < span.start.index()).is_some() {}
        let node = offsets.peek().map_or(body.len(), |(_, (offset, _))| *offset).max(copied);
        let Some(&(offset, name)) = candidates.get(candidates.partition_point(|(offset, _)| *offset < node)) else {
            continue;
        };
        if !matches!(event, Event::Alias(_)) && !defined.insert(name) {
            last_number += 1;
            while names.contains(format!("{name}-{last_number}").as_str()) {
                last_number += 1;
            }
            suffixes.insert(id, format!("-{last_number}"));
        }
        let end_of_name = offset + 1 + name.len();
        renamed.push_str(&body[copied..end_of_name]);
        renamed.push_str(suffixes.get(&id).map_or("", String::as_str));
        copied = end_of_name;
    }
    Ok(renamed + &body[copied..])
}

/// Whether the text has an alias on its own after a key or a dash, and an anchor of the same name.
pub(super) fn seem_used(body: &str) -> bool {
    let anchors: HashSet<_> = candidates(body, b'&').map(|(_, name)| name).collect();
    candidates(body, b'*').any(|(offset, name)| {
        let (before, after) = (&body[..offset], &body[offset + 1 + name.len()..]);
        anchors.contains(name) && (before.ends_with(": ") || before.ends_with("- ")) && after.starts_with(['\r', '\n'])
    })
}

/// Each `&name` that could be an anchor, or each `*name` that could be an alias, with its offset.
fn candidates(body: &str, sign: u8) -> impl Iterator<Item = (usize, &str)> {
    memchr::memchr_iter(sign, body.as_bytes()).filter_map(|offset| {
        let rest = &body[offset + 1..];
        let length = rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '-').unwrap_or(rest.len());
        let starts_node = offset == 0 || body[..offset].ends_with([' ', '\t', '\n', '[', '{', ',', ':']);
        (starts_node && length > 0).then_some((offset, &rest[..length]))
    })
}

//! Where YAML can be cut without parsing it: at a `---` line, and between the items of a List in block style.

use memchr::memmem;

use super::anchors;
use super::split::{Content, Cut, ListHeader, PIECE, State, Window, list_header};

/// The offset of each document but the first. A `---` line ends a document wherever it stands.
pub(super) fn document_starts(bytes: &[u8]) -> impl Iterator<Item = usize> {
    let separators = memmem::find_iter(bytes, b"\n---").map(|newline| newline + 1);
    separators
        .filter(|&start| is_separator(&bytes[start..]))
        .map(|start| first_directive(&bytes[..start]).unwrap_or(start))
        .filter(|&start| start > 0)
}

fn is_separator(line: &[u8]) -> bool {
    matches!(line, [b'-', b'-', b'-', b' ' | b'\t' | b'\r' | b'\n' | b'#', ..])
}

/// A directive, such as `%YAML 1.1`, stands above the `---` of its document.
fn first_directive(above: &[u8]) -> Option<usize> {
    let (mut start, mut directive) = (above.len(), None);
    for line in above.split_inclusive(|&byte| byte == b'\n').rev() {
        start -= line.len();
        if line.starts_with(b"%") {
            directive = Some(start);
        } else if !is_blank_or_comment(line) {
            break;
        }
    }
    directive
}

/// Cuts before the first item, if the document is a List.
pub(super) fn list_start(head: &[u8]) -> Option<Cut> {
    let mut lines = lines(head).filter(|(_, line)| !is_blank_or_comment(line));
    let (items_key, _) = lines.find(|(_, line)| line.trim_ascii_end() == b"items:")?;
    let (first_item, line) = lines.next()?;
    let indent = line.iter().take_while(|&&byte| byte == b' ').count();
    // An alias may refer to an anchor in another item.
    if !starts_item(line, indent) || anchors::seem_used(&String::from_utf8_lossy(head)) {
        return None;
    }
    let fields = String::from_utf8_lossy(&head[..items_key]);
    let header = list_header(top_level_word(&fields, "apiVersion:"), top_level_word(&fields, "kind:"))?;
    Some(Cut { length: first_item, content: Content::Skipped, next: State::YamlItems { header, indent } })
}

pub(super) fn items(window: Window<'_>, header: &ListHeader, indent: usize) -> Option<Cut> {
    let cut = |length: usize, next: State| Cut { length, content: Content::YamlItems(header.clone()), next };
    let tail = || State::YamlTail { header: header.clone() };
    for (start, line) in lines(window.bytes) {
        if !line.ends_with(b"\n") && !window.is_last {
            return None;
        }
        if starts_item(line, indent) {
            if start >= PIECE {
                return Some(cut(start, State::YamlItems { header: header.clone(), indent }));
            }
        } else if !line.starts_with(b" ") && !is_blank_or_comment(line) {
            return Some(cut(start, tail()));
        }
    }
    window.end().map(|end| cut(end, tail()))
}

/// The fields after the items. If no `kind` comes there either, the List is cut short.
pub(super) fn tail(window: Window<'_>, header: &ListHeader) -> Option<Cut> {
    let length = if is_separator(window.bytes) { 0 } else { document_starts(window.bytes).next().or(window.end())? };
    let fields = String::from_utf8_lossy(&window.bytes[..length]);
    let has_kind = header["kind"].is_string() || top_level_word(&fields, "kind:").is_some();
    let content = if header["apiVersion"].is_string() && !has_kind {
        Content::Broken { complaint: "a List reaches the end of stream before its `kind`".into(), offset: 0 }
    } else {
        Content::Skipped
    };
    Some(Cut { length, content, next: State::Documents })
}

/// The value on an unindented line such as `kind: List`.
fn top_level_word<'a>(fields: &'a str, key: &str) -> Option<&'a str> {
    let value = fields.lines().find_map(|line| line.strip_prefix(key))?;
    Some(value.split_whitespace().next()?.trim_matches(['"', '\'']))
}

fn starts_item(line: &[u8], indent: usize) -> bool {
    matches!(line.get(indent..), Some([b'-', b' ' | b'\r' | b'\n', ..])) && line[..indent].trim_ascii().is_empty()
}

fn is_blank_or_comment(line: &[u8]) -> bool {
    matches!(line.trim_ascii_start(), [] | [b'#', ..])
}

/// Each line with its offset and its line break.
fn lines(bytes: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let ends = memchr::memchr_iter(b'\n', bytes).map(|newline| newline + 1).chain([bytes.len()]);
    ends.scan(0, |start, end| {
        let line = (*start, &bytes[*start..end]);
        *start = end;
        Some(line)
    })
}

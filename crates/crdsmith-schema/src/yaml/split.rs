//! Cuts a source into pieces that can be parsed apart, so that limits apply to a document or to an item of a List.
//!
//! The splitter sees a window of the source and parses no YAML. It cuts between documents, and only looks inside a
//! document that is longer than [`LONG_DOCUMENT`], to cut a List between its items.

use std::sync::Arc;

use super::{json_cuts, yaml_cuts};

/// The length that a piece should have. Short documents are parsed together, and pieces are parsed in parallel.
pub(super) const PIECE: usize = 1 << 19;
pub(super) const LONG_DOCUMENT: usize = 4 << 20;

/// What a piece holds.
#[derive(Clone)]
pub(super) enum Content {
    Documents,
    /// Items of a JSON array, each with the `[` or `,` before it.
    JsonItems(ListHeader),
    /// Items of a YAML sequence.
    YamlItems(ListHeader),
    /// The fields of a List before or after its items. They are no object of their own.
    Skipped,
    /// A syntax error that the splitter met, at this offset in the piece.
    Broken {
        complaint: String,
        offset: usize,
    },
}

/// The `apiVersion` and `kind` that stand before a List's items.
pub(super) type ListHeader = Arc<serde_json::Value>;

/// What the next byte of the source is part of.
#[derive(Clone, Default)]
pub(super) enum State {
    #[default]
    Documents,
    /// `is_in_object` is false for an array that is the whole document.
    JsonItems {
        header: ListHeader,
        is_in_object: bool,
    },
    YamlItems {
        header: ListHeader,
        indent: usize,
    },
    /// The fields of a YAML List after its items.
    YamlTail {
        header: ListHeader,
    },
}

/// The next piece of a source.
pub(super) struct Cut {
    pub length: usize,
    pub content: Content,
    pub next: State,
}

/// The unread bytes that are in memory.
#[derive(Clone, Copy)]
pub(super) struct Window<'a> {
    pub bytes: &'a [u8],
    /// Whether the source ends with these bytes.
    pub is_last: bool,
}

impl Window<'_> {
    /// The end of the window, if that is the end of the source.
    pub fn end(self) -> Option<usize> {
        self.is_last.then_some(self.bytes.len())
    }
}

/// `None` if the next piece does not end within the window.
pub(super) fn next_cut(state: &State, window: Window<'_>) -> Option<Cut> {
    match state {
        State::Documents => documents(window),
        State::JsonItems { header, is_in_object } => json_cuts::items(window, header, *is_in_object),
        State::YamlItems { header, indent } => yaml_cuts::items(window, header, *indent),
        State::YamlTail { header } => yaml_cuts::tail(window, header),
    }
}

fn documents(window: Window<'_>) -> Option<Cut> {
    let cut_at = |length: usize| Cut { length, content: Content::Documents, next: State::Documents };
    let head = &window.bytes[..window.bytes.len().min(LONG_DOCUMENT)];
    let mut last_early_start = None;
    for start in yaml_cuts::document_starts(head) {
        if start >= PIECE {
            return Some(cut_at(start));
        }
        last_early_start = Some(start);
    }
    if head.len() < LONG_DOCUMENT {
        return window.end().map(cut_at);
    }
    // A long document follows. The short documents before it go first, so that it has a piece to itself.
    last_early_start
        .or_else(|| json_cuts::end_of_values(head))
        .map(cut_at)
        .or_else(|| json_cuts::list_start(head))
        .or_else(|| yaml_cuts::list_start(head))
        .or_else(|| json_cuts::end_of_first_value(window.bytes).map(cut_at))
        .or_else(|| yaml_cuts::document_starts(window.bytes).next().or(window.end()).map(cut_at))
}

/// The header of a document that has `items`, unless its `kind` says that it is no List. kubectl writes `kind` after
/// the items, so a List may not have named its Kind yet.
pub(super) fn list_header(api_version: Option<&str>, kind: Option<&str>) -> Option<ListHeader> {
    let header = serde_json::json!({ "apiVersion": api_version, "kind": kind });
    kind.is_none_or(|kind| kind.ends_with("List")).then(|| Arc::new(header))
}

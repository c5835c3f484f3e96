//! kubectl cuts a stream at `---` lines before it parses YAML, so it accepts separators that a YAML parser does not.

use std::borrow::Cow;

use memchr::memmem;

const BYTE_ORDER_MARK: &str = "\u{FEFF}";

/// Rewrites `---# comment` as `---`, and removes a byte order mark at the start of a document, as `cat` leaves one when
/// it joins files. Every line keeps its number.
pub(super) fn normalize(body: &str) -> Cow<'_, str> {
    let bytes = body.as_bytes();
    let later_separators = memmem::find_iter(bytes, b"\n---").map(|newline| newline + 1);
    let mut separators = [0].into_iter().chain(later_separators).filter_map(|start| body[start..].lines().next());
    if !separators.any(is_odd_separator) && memmem::find(bytes, BYTE_ORDER_MARK.as_bytes()).is_none() {
        return Cow::Borrowed(body);
    }
    let mut normalized = String::with_capacity(body.len());
    let mut follows_separator = false;
    for written in body.split_inclusive('\n') {
        let unmarked = written.strip_prefix(BYTE_ORDER_MARK).unwrap_or(written);
        let line = if follows_separator || unmarked.starts_with("---") { unmarked } else { written };
        normalized.push_str(if is_odd_separator(line) { "---\n" } else { line });
        follows_separator = line.starts_with("---");
    }
    Cow::Owned(normalized)
}

/// Whether kubectl takes the line for a separator although no plain space follows the dashes.
fn is_odd_separator(line: &str) -> bool {
    let Some(rest) = line.strip_prefix("---") else { return false };
    let (plainly_trimmed, trimmed) = (rest.trim_ascii_start(), rest.trim_start());
    let has_unicode_space = plainly_trimmed.len() != trimmed.len();
    rest.starts_with('#') || (has_unicode_space && (trimmed.is_empty() || trimmed.starts_with('#')))
}

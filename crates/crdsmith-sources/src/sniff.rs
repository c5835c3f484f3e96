//! Guesses from the text alone, without parsing, whether a file defines Kinds.

use memchr::memmem;

/// The `kind` of each document that defines other Kinds.
pub(crate) const DEFINING_KINDS: [&str; 4] =
    ["CustomResourceDefinition", "CompositeResourceDefinition", "ResourceGraphDefinition", "ConstraintTemplate"];

pub(crate) fn contains(bytes: &[u8], text: &str) -> bool {
    memmem::find(bytes, text.as_bytes()).is_some()
}

/// Whether the name of a defining kind occurs anywhere.
pub(crate) fn mentions_defining_kind(bytes: &[u8]) -> bool {
    DEFINING_KINDS.iter().any(|kind| contains(bytes, kind))
}

/// Whether the text has `kind: CustomResourceDefinition` or the like, in YAML or JSON. The text may be a template.
pub(crate) fn declares_defining_kind(bytes: &[u8]) -> bool {
    let follows_kind_key = |start: usize| {
        let is_filler = |byte: &&u8| byte.is_ascii_whitespace() || matches!(byte, b'"' | b'\'');
        let before = bytes[..start].iter().rev().filter(|byte| !is_filler(byte));
        before.take("kind:".len()).eq(b"kind:".iter().rev())
    };
    DEFINING_KINDS.iter().any(|kind| memmem::find_iter(bytes, kind).any(follows_kind_key))
}

/// Whether the text starts like HTML or XML. YAML may start with `<<`, but with no other `<`.
pub(crate) fn is_web_page(bytes: &[u8]) -> bool {
    let text = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
    text.starts_with(b"<") && !text.starts_with(b"<<")
}

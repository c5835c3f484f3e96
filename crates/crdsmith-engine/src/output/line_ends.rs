//! Git may check a generated file out with CRLF. Such a file is as good as the one that was written.

/// The text with LF for each CRLF.
pub(super) fn with_lf(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace("\r\n", "\n")
}

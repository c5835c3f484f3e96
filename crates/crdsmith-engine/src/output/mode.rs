//! Whether a run may change its outputs.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Bring the outputs up to date.
    Write,
    /// Report what writing would change.
    Check,
}

//! Problems in finding or fetching a source.

codes! {
    /// A source cannot be read. Check its path and its permissions.
    UNREADABLE_SOURCE = "unreadable-source";
}

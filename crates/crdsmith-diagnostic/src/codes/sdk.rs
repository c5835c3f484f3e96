//! What the users of a generated SDK should know about a Kind.

codes! {
    /// Two Kinds would give a class or type the same name, so one Kind's has another name. Use the name in the
    /// message, or generate the two Kinds as separate packages.
    NAME_TAKEN = "name-taken";
}

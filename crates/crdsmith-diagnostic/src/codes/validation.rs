//! What `crdsmith validate` finds in objects and CRDs.

codes! {
    /// The object has a field that its schema does not declare, which `kubectl` and Pulumi refuse. Check the spelling
    /// and the indentation.
    UNKNOWN_FIELD = "unknown-field";
    /// The object lacks a field that its schema requires, and the field has no default. Add the field.
    REQUIRED_FIELD = "required-field";
    /// A value has another type than its schema says. In YAML, put a string such as `"8080"` or `"yes"` in quotes.
    WRONG_TYPE = "wrong-type";
    /// A value breaks an enum, a bound, a length, a pattern, a format or a combinator of its schema, or Kubernetes'
    /// rules for names and labels. Change the value as the message says.
    INVALID_VALUE = "invalid-value";
    /// A list whose items must differ has the same item, or the same key, twice. Remove or rename one of the two.
    REPEATED_ITEM = "repeated-item";
    /// A CEL rule of the CRD does not hold for the object. The message is the rule's own.
    FAILED_RULE = "failed-rule";
    /// The Kind is known, but not in the object's version, or its CRD has `served: false` for that version. Change
    /// `apiVersion`.
    UNSERVED_VERSION = "unserved-version";
    /// An API server would refuse this CRD. Correct it as the message says. `watch` only warns, and goes on.
    REFUSED_CRD = "refused-crd";
    /// An API server would accept this CRD, but it cannot be what was meant: it requires a field that it does not
    /// declare, or has a keyword that the server drops. Check the spelling.
    DOUBTFUL_CRD = "doubtful-crd";
    /// An object was not checked, most often because no source defines its Kind. Add the CRD to the sources, or an
    /// OpenAPI document for a built-in Kind. `--deny-unchecked` makes this an error.
    UNCHECKED_KIND = "unchecked-kind";
    /// A rule was not applied to a value, because the value is unknown or secret in a preview, or because crdsmith
    /// cannot evaluate the rule. `--deny-unchecked` makes this an error.
    UNCHECKED_RULE = "unchecked-rule";
    /// The Pulumi preview ended with an error, so it lists only some of the program's resources. Run `pulumi preview`
    /// and correct that error.
    FAILED_PREVIEW = "failed-preview";
}

//! Problems inside one file of CRDs or one OpenAPI document.

codes! {
    /// A CRD or an OpenAPI document has a value that an API server would refuse. Correct the value that the caret
    /// points at.
    INVALID_DEFINITION = "invalid-definition";
}

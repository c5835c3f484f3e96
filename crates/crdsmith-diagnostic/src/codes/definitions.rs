//! Problems inside one file of CRDs or one OpenAPI document.

codes! {
    /// The source is not YAML or JSON: it is binary data, a web page or a Git LFS pointer. Get the file itself.
    NOT_A_MANIFEST = "not-a-manifest";
    /// The source is not valid UTF-8, nor UTF-16 with a byte order mark. Save the file as UTF-8.
    INVALID_ENCODING = "invalid-encoding";
    /// The source holds no text. If a command was to write it, check that the command succeeded.
    EMPTY_SOURCE = "empty-source";
    /// The source is not valid YAML or JSON, or holds prose instead of an object. Correct the text at the caret, or get
    /// the file again if it is cut short.
    INVALID_SYNTAX = "invalid-syntax";
    /// The file is a Helm template, which is not YAML until it is rendered. Name the chart as `helm:FOLDER`.
    UNRENDERED_TEMPLATE = "unrendered-template";
    /// A document has too many values, is nested too deeply, or has aliases that expand to too much data. Split or
    /// flatten the document.
    DOCUMENT_PAST_LIMIT = "document-past-limit";
    /// A mapping has the same key twice, and the last value is taken, as kubectl takes it. Remove one of the two, or
    /// put a `---` line between two objects.
    REPEATED_KEY = "repeated-key";
    /// A CRD lacks its group, names or versions. Add the field, or check the indentation and that the file is not cut
    /// short. If the file is a kustomize patch, name its kustomization as the source.
    INCOMPLETE_DEFINITION = "incomplete-definition";
    /// A CRD has a group without a dot, or a `listKind` equal to its `kind`. The SDK is generated, but no API server
    /// accepts the CRD. Change the name.
    REFUSED_NAME = "refused-name";
    /// A field is missing, such as the `name` of a version. Add the field, or check the indentation and that the file
    /// is not cut short.
    MISSING_FIELD = "missing-field";
    /// A CRD or an OpenAPI document has a value that an API server would refuse. Correct the value that the caret
    /// points at.
    INVALID_DEFINITION = "invalid-definition";
    /// A schema has an unknown keyword or `type`, which crdsmith ignores. Check the spelling, and that each property
    /// stands under `properties`.
    IGNORED_KEYWORD = "ignored-keyword";
    /// A property is named by a word such as `on` or `y`, which Kubernetes reads as `true` or `false`. Put the name in
    /// quotes.
    BOOLEAN_KEY = "boolean-key";
    /// A `$ref` stands in a CRD, where Kubernetes allows none, or leads to nothing in its OpenAPI document. The
    /// property takes any value. Write the schema in place, or save the whole document.
    UNRESOLVED_REFERENCE = "unresolved-reference";
}

//! Problems with the CRDs that `export` prints and that `with-crds` puts in an SDK.

codes! {
    /// A CRD has no version with `storage: true`, or has several, so an API server would refuse the CRD. If its
    /// versions come from several files, add the file with the storage version, or leave out the files of older
    /// releases. SDKs can still be generated.
    STORAGE_VERSION = "storage-version";
    /// An API server would refuse a CRD, because its `metadata.name` is not `spec.names.plural`, a dot and
    /// `spec.group`, all in lowercase. Correct the name. SDKs can still be generated.
    CRD_NAME = "crd-name";
    /// `export --out` would replace a file that it did not write. Choose another folder, or pass `--force`.
    EXPORT_WOULD_REPLACE = "export-would-replace";
    /// Some Kinds have no CRD that a cluster would accept, so `export` and `with-crds` skip them. A `v1beta1` CRD needs
    /// a newer release of its operator. Crossplane, kro and Gatekeeper make their own CRDs from the objects that you
    /// apply. An OpenAPI document holds no CRDs.
    CRD_SKIPPED = "crd-skipped";
    /// A CRD converts its objects with a webhook, which its operator serves. Until the operator runs, requests that
    /// need a conversion fail. Install the operator too, and make the objects depend on it.
    CONVERSION_WEBHOOK = "conversion-webhook";
}

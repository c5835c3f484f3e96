//! Problems with the objects that `convert` and `validate` read.

codes! {
    /// A document of a manifest is not a Kubernetes object, because it lacks a valid `apiVersion` or `kind`. Add the
    /// field, or leave the file out with `--ignore`.
    NOT_AN_OBJECT = "not-an-object";
    /// A file configures kustomize, and is never sent to a cluster, so it was skipped. To read what the kustomization
    /// builds, name its folder as `kustomize:DIR`.
    KUSTOMIZATION_SKIPPED = "kustomization-skipped";
    /// The manifests hold no Kubernetes object. Check the paths, and the values of a chart.
    NO_OBJECTS = "no-objects";
}

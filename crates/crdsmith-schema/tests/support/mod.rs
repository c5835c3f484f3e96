//! Small CRDs for the tests.

/// A CRD in the group `example.com` whose `spec` has this schema, given in flow style.
pub fn crd(kind: &str, spec: &str) -> String {
    let plural = kind.to_lowercase() + "s";
    format!(
        "\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: {plural}.example.com
spec:
  group: example.com
  names: {{kind: {kind}, plural: {plural}}}
  scope: Namespaced
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        properties:
          spec: {spec}
"
    )
}

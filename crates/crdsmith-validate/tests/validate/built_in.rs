//! Kinds from an OpenAPI document.

use serde_json::{Value, json};

use crate::support::{check_against, merge, summary, yaml};

const DOCUMENT: &str = r##"
swagger: "2.0"
info: { version: v1.34.0 }
definitions:
  io.k8s.api.core.v1.Secret:
    x-kubernetes-group-version-kind: [{ group: "", version: v1, kind: Secret }]
    type: object
    properties:
      metadata: { $ref: "#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta" }
      data: { type: object, additionalProperties: { type: string, format: byte } }
      parts: { type: array, items: { $ref: "#/definitions/io.k8s.api.core.v1.Part" } }
  io.k8s.api.core.v1.Part:
    type: object
    required: [name]
    properties:
      name: { type: string }
      port: { type: integer, format: int32 }
      cpu: { $ref: "#/definitions/io.k8s.apimachinery.pkg.api.resource.Quantity" }
      target: { $ref: "#/definitions/io.k8s.apimachinery.pkg.util.intstr.IntOrString" }
  io.k8s.apimachinery.pkg.api.resource.Quantity: { type: string }
  io.k8s.apimachinery.pkg.util.intstr.IntOrString: { type: string, format: int-or-string }
  io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta: { type: object, properties: { name: { type: string } } }
"##;

fn secret(fields: &str) -> Value {
    let mut secret = json!({ "apiVersion": "v1", "kind": "Secret", "metadata": { "name": "system:first" } });
    merge(&mut secret, &yaml(fields));
    secret
}

#[test]
fn a_built_in_kind_is_read_as_go_reads_it() {
    let cases = [
        ("{ data: { a: '' }, parts: [{ name: a, cpu: 0.5, target: 80, port: null }, { name: a, cpu: 1Gi }] }", None),
        ("parts: [{ name: a, prot: 1 }]", Some("unknown-field at parts[0].prot")),
        ("parts: [{ name: null }]", Some("required-field at parts[0].name")),
        ("parts: [{ name: a, port: 3000000000 }]", Some("invalid-value at parts[0].port")),
        ("parts: [{ name: a, cpu: 1GB }]", Some("invalid-value at parts[0].cpu")),
        ("parts: [{ name: a, target: true }]", Some("wrong-type at parts[0].target")),
        ("apiVersion: v2", Some("unserved-version at apiVersion")),
    ];
    for (fields, expected) in cases {
        assert_eq!(
            summary(&check_against(DOCUMENT.as_bytes(), &[secret(fields)])),
            Vec::from_iter(expected),
            "{fields}"
        );
    }
}

#[test]
fn the_data_of_a_secret_is_not_shown() {
    let verdict = check_against(DOCUMENT.as_bytes(), &[secret("data: { password: hunter2 }")]);
    assert_eq!(summary(&verdict), ["invalid-value at data.password"]);
    assert!(!format!("{:?}", verdict.diagnostics).contains("hunter2"));
}

# A built-in Kind that uses a type of another module, and one of the official SDK.
swagger: "2.0"
info: {title: Kubernetes, version: v1.30.2}
paths: {}
definitions:
  io.k8s.api.batch.v1.Job:
    x-kubernetes-group-version-kind: [{group: batch, version: v1, kind: Job}]
    properties:
      metadata: {$ref: "#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"}
      containers: {type: array, items: {$ref: "#/definitions/io.k8s.api.core.v1.Container"}}
  io.k8s.api.core.v1.Container:
    required: [name]
    properties:
      name: {type: string}
  io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta:
    properties:
      name: {type: string}

# Names that mean something to Java, to Pulumi's Java runtime or to the official Kubernetes SDK.
apiVersion: v1
kind: List
items:
  - &crd
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    spec: &spec
      group: edges.example.com
      scope: Namespaced
      names: {kind: Output, plural: outputs}
      versions:
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              description: "\n\n<p>\n\n* /\n*\n/ {@code \\é \\\\u0022 \uE000 &amp *"
              properties:
                Optional: {type: string}
                OutputArgs: {type: string}
                com: {type: string}
                java: {type: string}
                idFuture: {type: string}
                pulumiResourceName: {type: string}
                tags: {type: object, additionalProperties: {type: array, items: {x-kubernetes-int-or-string: true}}}
                spec:
                  type: object
                  description: " \t "
                  properties:
                    " ": {type: string}
                    "-": {type: string}
                    "\\é\r": {type: string}
                    Builder: {type: string}
                    Empty: {type: string}
                    List: {type: array, items: {type: string}}
                    Output: {type: string}
                    build: {type: array, items: {type: string}}
                    default: {type: string}
                    default_: {type: string}
                    draft: {type: string}
                    java: {type: string}
                    java_: {type: string}
                    line-length: {type: string}
                    linelength: {type: string}
                    other: {type: string}
                    value: {type: string}
                    yield: {type: string}
                    anything: {type: array, items: {x-kubernetes-preserve-unknown-fields: true}}
                    settings: {type: object}
  - <<: *crd
    spec: &small
      <<: *spec
      names: {kind: Builder, plural: builders}
      versions:
        - &version
          name: v1
          served: true
          storage: true
          schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {
            sizes: {type: array, items: {x-kubernetes-int-or-string: true}}}}}}}
  - {<<: *crd, spec: {<<: *small, names: {kind: List, plural: lists}}}
  - {<<: *crd, spec: {<<: *small, names: {kind: Optional, plural: optionals}}}
  - {<<: *crd, spec: {<<: *small, names: {kind: Integer, plural: integers}}}
  - {<<: *crd, spec: {<<: *small, names: {kind: Resource, plural: resources}}}
  - {<<: *crd, spec: {<<: *small, names: {kind: CustomType, plural: customtypes}}}
  - {<<: *crd, spec: {<<: *small, names: {kind: SafeVarargs, plural: safevarargses}}}
  - {<<: *crd, spec: {<<: *small, names: {kind: LazyField, plural: lazyfields}}}
  - {<<: *crd, spec: {<<: *small, names: {kind: KubernetesResource, plural: kubernetesresources}}}
  - {<<: *crd, spec: {<<: *small, group: apps.example.com, names: {kind: StatefulSet, plural: statefulsets}}}
  - {<<: *crd, spec: {<<: *small, group: apps.example.com, names: {kind: CloneSet, plural: clonesets}}}
  - {<<: *crd, spec: {<<: *small, group: meta.example.com, names: {kind: ObjectMeta, plural: objectmetas}}}
  - <<: *crd
    spec:
      <<: *small
      group: hyphens.example.com
      names: {kind: Twin, plural: twins}
      versions: [{<<: *version, name: v1-a}, {<<: *version, name: v1a, storage: false}]
  - <<: *crd
    spec: {<<: *small, group: con.example.com, names: {kind: Port, plural: ports}, versions: [{<<: *version, name: aux}]}

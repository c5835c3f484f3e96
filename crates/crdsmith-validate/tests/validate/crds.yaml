# Changes to a CRD that an API server accepts, accepts although they are mistakes, or refuses.
# A fault is named by the end of its path.
plain: { type: object, properties: { color: { type: string } } }

document:
  accepted:
    - { status: { acceptedNames: { kind: "", plural: "" }, conditions: null }, metadata: { creationTimestamp: null } }
    - { spec: { conversion: { strategy: None }, preserveUnknownFields: false } }
    - metadata: { name: widgets.a.k8s.io, annotations: { api-approved.kubernetes.io: unapproved } }
      spec: { group: a.k8s.io }
  refused:
    - [at metadata.name, { metadata: { name: widget.example.com } }]
    - [at apiVersion, { apiVersion: apiextensions.k8s.io/v1beta1 }]
    - [at spec.scope, { spec: { scope: null } }]
    - [at spec.scope, { spec: { scope: Namespace } }]
    - [at spec.version, { spec: { version: v1 } }]
    - [at spec.group, { metadata: { name: widgets.example }, spec: { group: example } }]
    - [api-approved.kubernetes.io, { metadata: { name: widgets.a.k8s.io }, spec: { group: a.k8s.io } }]
    - [at spec.names.singular, { spec: { names: { singular: Widget } } }]
    - [at spec.names.listKind, { spec: { names: { listKind: Widget } } }]
    - ["at spec.names.shortNames[0]", { spec: { names: { shortNames: [W] } } }]
    - [at spec.preserveUnknownFields, { spec: { preserveUnknownFields: true } }]
    - [at spec.conversion.webhook, { spec: { conversion: { strategy: Webhook } } }]

version:
  accepted:
    - { selectableFields: [{ jsonPath: .spec.color }], deprecated: true, deprecationWarning: use v2 }
  refused:
    - [at spec.versions, { storage: false }]
    - [".name", { name: V1 }]
    - [".schema", { schema: null }]
    - [".deprecationWarning", { deprecationWarning: use v2 }]
    - [".jsonPath", { selectableFields: [{ jsonPath: .spec }] }]
    - [".type", { additionalPrinterColumns: [{ name: A, type: text, jsonPath: .spec.color }] }]
    - [".specReplicasPath", { subresources: { scale: { specReplicasPath: .a, statusReplicasPath: .status.a } } }]
    - [".oneOf", { subresources: { status: {} }, schema: { openAPIV3Schema: { oneOf: [{ required: [spec] }] } } }]

root_schema:
  accepted:
    - { properties: { metadata: { type: object, properties: { name: { type: string, maxLength: 9 } } } } }
    - { required: [metadata, spec], oneOf: [{ properties: { spec: { required: [color] } } }] }
  refused:
    - [openAPIV3Schema.type, { type: null }]
    - [openAPIV3Schema.type, { type: string }]
    - [openAPIV3Schema.nullable, { nullable: true }]
    - [properties.metadata, { properties: { metadata: { type: object, description: Its metadata } } }]
    - [properties.metadata, { properties: { metadata: { type: object, properties: { labels: { type: object } } } } }]
    - [properties.kind.type, { properties: { kind: { type: integer } } }]
    - [properties.kind, { properties: { kind: { type: string, default: Widget } } }]
    - [properties.other, { oneOf: [{ properties: { other: { minimum: 1 } } }] }]
    - [".rule", { x-kubernetes-validations: [{ rule: "self.metadata.namespace == 'a'" }] }]

spec_schema:
  accepted:
    - { x-kubernetes-preserve-unknown-fields: true }
    - { x-kubernetes-int-or-string: true, anyOf: [{ type: integer }, { type: string }] }
    - { x-kubernetes-int-or-string: true, allOf: [{ anyOf: [{ type: integer }, { type: string }] }, { minimum: 1 }] }
    - { type: object, oneOf: [{ properties: { other: { minimum: 1 } } }] }
    - { type: object, default: {}, properties: { size: { type: integer, default: 1 } } }
    - { type: string, default: a, x-kubernetes-validations: [{ rule: self == oldSelf }] }
  doubtful:
    - ["required[0]", { type: object, required: [colour], properties: { color: { type: string } } }]
    - [items.maxLenght, { type: array, items: { type: string, maxLenght: 1 } }]
  refused:
    - [spec.type, { properties: { a: { type: string } } }]
    - [spec.type, { type: text }]
    - [spec.items, { type: array }]
    - [spec.maxLenght, { type: string, maxLenght: 1 }]
    - [spec.required, { type: string, required: true }]
    - [spec.$ref, { $ref: "#/definitions/a" }]
    - [spec.uniqueItems, { type: array, uniqueItems: true, items: { type: string } }]
    - [spec.pattern, { type: string, pattern: "^(?!a)" }]
    - [spec.pattern, { type: string, pattern: '(a)\1' }]
    - [spec.pattern, { type: string, pattern: "a{1001}" }]
    - [spec.pattern, { type: string, pattern: "a++" }]
    - [spec.pattern, { type: string, pattern: "[z-a]" }]
    - [spec.additionalProperties, { type: object, additionalProperties: false, properties: { a: { type: string } } }]
    - [unknown-fields, { type: object, x-kubernetes-preserve-unknown-fields: false }]
    - ["oneOf[0].type", { type: string, oneOf: [{ type: string }] }]
    - ["not.description", { type: string, not: { description: a } }]
    - [properties.spec, { type: object, x-kubernetes-embedded-resource: true }]
    - [spec.type, { type: string, x-kubernetes-list-type: atomic }]
    - [spec.items, { type: array, x-kubernetes-list-type: set, items: { type: object } }]
    - [list-map-keys, { type: array, x-kubernetes-list-type: map, items: { type: object } }]
    - - list-map-keys[0]
      - type: array
        x-kubernetes-list-type: map
        x-kubernetes-list-map-keys: [name]
        items: { type: object, properties: { name: { type: string } } }
    - [spec.default, { type: integer, minimum: 1, default: 0 }]
    - [spec.default, { type: string, enum: [a], default: b }]
    - [spec.default.a, { type: object, default: { a: 1 } }]
    - [spec.default.a, { type: object, default: {}, required: [a], properties: { a: { type: integer, default: 1 } } }]
    - [spec.default, { type: integer, default: 0, x-kubernetes-validations: [{ rule: self > 0 }] }]
    - [".messageExpression", { type: integer, x-kubernetes-validations: [{ rule: self > 0, messageExpression: self }] }]
    - [".fieldPath", { type: object, x-kubernetes-validations: [{ rule: "true", fieldPath: .a }] }]
    - [".reason", { type: object, x-kubernetes-validations: [{ rule: "true", reason: Bad }] }]
    - [".message", { type: object, x-kubernetes-validations: [{ rule: "true", message: "a\nb" }] }]
    - [".optionalOldSelf", { type: object, x-kubernetes-validations: [{ rule: "true", optionalOldSelf: true }] }]
    - [".rule", { type: array, items: { type: integer, x-kubernetes-validations: [{ rule: self == oldSelf }] } }]

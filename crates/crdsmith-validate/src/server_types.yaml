# The Go types that an API server reads before it knows any schema, in the notation of an OpenAPI document.
# A mapping with `properties` refuses every other field, and any field may be null.

ObjectMeta:
  type: object
  properties:
    annotations: &texts_by_name { type: object, additionalProperties: &text { type: string } }
    creationTimestamp: &time { type: string, format: date-time }
    deletionGracePeriodSeconds: &integer { type: integer }
    deletionTimestamp: *time
    finalizers: &texts { type: array, items: *text }
    generateName: *text
    generation: { type: integer, minimum: 0 }
    labels: *texts_by_name
    managedFields: &objects { type: array, items: &object { type: object } }
    name: *text
    namespace: *text
    ownerReferences:
      type: array
      items:
        type: object
        required: [apiVersion, kind, name, uid]
        properties:
          apiVersion: &filled_text { type: string, minLength: 1 }
          blockOwnerDeletion: &boolean { type: boolean }
          controller: *boolean
          kind: *filled_text
          name: *filled_text
          uid: *filled_text
    resourceVersion: *text
    selfLink: *text
    uid: *text

CustomResourceDefinition:
  type: object
  required: [spec]
  properties:
    spec:
      type: object
      required: [group, names, scope, versions]
      properties:
        conversion:
          type: object
          required: [strategy]
          properties:
            strategy: { type: string, enum: [None, Webhook] }
            webhook:
              type: object
              properties:
                clientConfig:
                  type: object
                  properties:
                    caBundle: { type: string, format: byte }
                    service:
                      type: object
                      required: [name, namespace]
                      properties:
                        name: *filled_text
                        namespace: *filled_text
                        path: *text
                        port: { type: integer, minimum: 1, maximum: 65535 }
                    url: { type: string, pattern: "^https://" }
                conversionReviewVersions: *texts
        group: *filled_text
        names:
          type: object
          required: [kind, plural]
          properties:
            categories: *texts
            kind: *filled_text
            listKind: *text
            plural: *filled_text
            shortNames: *texts
            singular: *text
        preserveUnknownFields: *boolean
        scope: { type: string, minLength: 1, enum: [Cluster, Namespaced] }
        versions:
          type: array
          minItems: 1
          items:
            type: object
            required: [name, schema]
            properties:
              additionalPrinterColumns:
                type: array
                items:
                  type: object
                  required: [jsonPath, name, type]
                  properties:
                    description: *text
                    format: { type: string, enum: [byte, date, date-time, double, float, int32, int64, password] }
                    jsonPath: { type: string, pattern: '^\.' }
                    name: *filled_text
                    priority: *integer
                    type: { type: string, minLength: 1, enum: [boolean, date, integer, number, string] }
              deprecated: *boolean
              deprecationWarning: { type: string, minLength: 1, maxLength: 256 }
              name: *filled_text
              schema:
                type: object
                required: [openAPIV3Schema]
                properties:
                  openAPIV3Schema: *object
              selectableFields:
                type: array
                maxItems: 8
                items: { type: object, required: [jsonPath], properties: { jsonPath: *filled_text } }
              served: *boolean
              storage: *boolean
              subresources:
                type: object
                properties:
                  scale:
                    type: object
                    required: [specReplicasPath, statusReplicasPath]
                    properties:
                      labelSelectorPath: { type: string, pattern: '^$|^\.(spec|status)\.' }
                      specReplicasPath: { type: string, pattern: '^\.spec\.' }
                      statusReplicasPath: { type: string, pattern: '^\.status\.' }
                  status: *object

# One node of a CRD's schema. The nodes below it are checked in their turn.
JSONSchemaProps:
  type: object
  properties:
    $ref: *text
    $schema: *text
    additionalItems: &anything {}
    additionalProperties: { anyOf: [*object, *boolean] }
    allOf: *objects
    anyOf: *objects
    default: *anything
    definitions: *object
    dependencies: *object
    description: *text
    enum: { type: array }
    example: *anything
    exclusiveMaximum: *boolean
    exclusiveMinimum: *boolean
    externalDocs: { type: object, properties: { description: *text, url: *text } }
    format: *text
    id: *text
    items: *object
    maxItems: *integer
    maxLength: *integer
    maxProperties: *integer
    maximum: &number { type: number }
    minItems: *integer
    minLength: *integer
    minProperties: *integer
    minimum: *number
    multipleOf: *number
    not: *object
    nullable: *boolean
    oneOf: *objects
    pattern: *text
    patternProperties: *object
    properties: *object
    required: *texts
    title: *text
    type: { type: string, enum: [array, boolean, integer, number, object, string] }
    uniqueItems: *boolean
    x-kubernetes-embedded-resource: *boolean
    x-kubernetes-int-or-string: *boolean
    x-kubernetes-list-map-keys: *texts
    x-kubernetes-list-type: { type: string, enum: [atomic, map, set] }
    x-kubernetes-map-type: { type: string, enum: [atomic, granular] }
    x-kubernetes-preserve-unknown-fields: { type: boolean, enum: [true] }
    x-kubernetes-validations:
      type: array
      items:
        type: object
        required: [rule]
        properties:
          fieldPath: *text
          message: *text
          messageExpression: *text
          optionalOldSelf: *boolean
          reason:
            type: string
            enum: [FieldValueDuplicate, FieldValueForbidden, FieldValueInvalid, FieldValueRequired]
          rule: *filled_text

# An OpenAPI document describes these too loosely, or not at all.
IntOrString: { x-kubernetes-int-or-string: true }
Quantity: { format: quantity, anyOf: [*text, *number] }
Time: *time
MicroTime: *time

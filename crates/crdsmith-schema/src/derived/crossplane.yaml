# What Crossplane 2 adds to the CRDs of a CompositeResourceDefinition. See pkg/xcrd in crossplane/crossplane-runtime.

parts:
  - &string {type: string}
  - &time {type: string, format: date-time}
  - &by-name {type: object, required: [name], properties: {name: *string}}
  - &by-labels
    type: object
    required: [matchLabels]
    properties:
      matchLabels: {type: object, additionalProperties: *string}
  - &choice-of-composition
    compositionRef: *by-name
    compositionSelector: *by-labels
    compositionRevisionRef: *by-name
    compositionRevisionSelector: *by-labels
    compositionUpdatePolicy: {type: string, enum: [Automatic, Manual]}
  - &resources-in-any-namespace
    type: array
    items:
      type: object
      required: [apiVersion, kind]
      properties: {apiVersion: *string, kind: *string, name: *string, namespace: *string}
  - &conditions
    type: array
    description: The latest observations of the resource, such as Ready and Synced.
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [type]
    items:
      type: object
      required: [lastTransitionTime, reason, status, type]
      properties:
        lastTransitionTime: *time
        message: *string
        observedGeneration: {type: integer, format: int64}
        reason: *string
        status: *string
        type: *string
  - &legacy-status
    conditions: *conditions
    connectionDetails: {type: object, properties: {lastPublishedTime: *time}}
    claimConditionTypes: {type: array, x-kubernetes-list-type: set, items: *string}

version:
  subresources: {status: {}}
  schema:
    openAPIV3Schema:
      type: object
      required: [spec]
      properties:
        apiVersion: *string
        kind: *string
        metadata: {type: object, properties: {name: {type: string, maxLength: 63}}}
        spec: {type: object}
        status: {type: object}

# The properties of `spec` and `status` for each scope, and for a claim.
Namespaced:
  spec:
    crossplane:
      type: object
      description: &crossplane-description Chooses the Composition, and lists the resources that it made.
      properties:
        <<: *choice-of-composition
        resourceRefs:
          type: array
          items:
            type: object
            required: [apiVersion, kind]
            properties: {apiVersion: *string, kind: *string, name: *string}
  status: {conditions: *conditions}

Cluster:
  spec:
    crossplane:
      type: object
      description: *crossplane-description
      properties:
        <<: *choice-of-composition
        resourceRefs: *resources-in-any-namespace
  status: {conditions: *conditions}

LegacyCluster:
  spec:
    <<: *choice-of-composition
    resourceRefs: *resources-in-any-namespace
    claimRef:
      type: object
      required: [apiVersion, kind, name, namespace]
      properties: {apiVersion: *string, kind: *string, name: *string, namespace: *string}
    writeConnectionSecretToRef:
      type: object
      required: [name, namespace]
      properties: {name: *string, namespace: *string}
  status: *legacy-status

Claim:
  spec:
    <<: *choice-of-composition
    compositeDeletePolicy: {type: string, enum: [Background, Foreground]}
    resourceRef:
      type: object
      required: [apiVersion, kind, name]
      properties: {apiVersion: *string, kind: *string, name: *string}
    writeConnectionSecretToRef: *by-name
  status: *legacy-status

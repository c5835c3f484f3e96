# What Gatekeeper adds to the CRD of a ConstraintTemplate. See constraint/pkg/client/crds in
# open-policy-agent/frameworks, and pkg/target in open-policy-agent/gatekeeper for `match`.

parts:
  - &string {type: string}
  - &strings {type: array, items: *string}
  - &glob {type: string, pattern: '^\*?[-:a-z0-9]*\*?$'}
  - &selector
    type: object
    x-kubernetes-map-type: atomic
    properties:
      matchLabels: {type: object, additionalProperties: *string}
      matchExpressions:
        type: array
        items:
          type: object
          required: [key, operator]
          properties: {key: *string, operator: *string, values: *strings}

spec:
  group: constraints.gatekeeper.sh
  scope: Cluster

version:
  served: true
  subresources: {status: {}}
  schema:
    openAPIV3Schema:
      type: object
      properties:
        metadata: {type: object, properties: {name: {type: string, maxLength: 63}}}
        status: {x-kubernetes-preserve-unknown-fields: true}
        spec:
          type: object
          properties:
            enforcementAction:
              type: string
              default: deny
              description: "What happens to an object that breaks the constraint: deny, warn, dryrun or scoped."
            scopedEnforcementActions:
              type: array
              description: The action at each enforcement point, if enforcementAction is scoped.
              items:
                type: object
                properties:
                  action: *string
                  enforcementPoints: {type: array, items: {type: object, properties: {name: *string}}}
            match:
              type: object
              description: The objects that the constraint applies to. An object must meet every condition given.
              properties:
                excludedNamespaces: {type: array, items: *glob}
                kinds: {type: array, items: {type: object, properties: {apiGroups: *strings, kinds: *strings}}}
                labelSelector: *selector
                name: *glob
                namespaceSelector: *selector
                namespaces: {type: array, items: *glob}
                scope: *string
                source: {type: string, enum: [All, Generated, Original]}

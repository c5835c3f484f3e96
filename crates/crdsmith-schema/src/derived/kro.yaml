# What kro adds to the CRD of a ResourceGraphDefinition. See pkg/graph/crd in kubernetes-sigs/kro.

parts:
  - &string {type: string}

spec:
  group: kro.run
  scope: Namespaced

version:
  served: true
  storage: true
  subresources: {status: {}}
  schema:
    openAPIV3Schema:
      type: object
      properties:
        apiVersion: *string
        kind: *string
        metadata: {type: object}
        status:
          type: object
          properties:
            state: *string
            conditions:
              type: array
              items:
                type: object
                properties:
                  lastTransitionTime: *string
                  message: *string
                  observedGeneration: {type: integer}
                  reason: *string
                  status: *string
                  type: *string

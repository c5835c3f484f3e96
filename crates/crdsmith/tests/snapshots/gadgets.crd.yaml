# One field for each way in which the back ends spell a type or a name. Each field costs many lines of snapshots.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gadgets.tools.example.com}
spec:
  group: tools.example.com
  scope: Namespaced
  names: {kind: Gadget, plural: gadgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          description: A gadget.
          properties:
            spec:
              type: object
              required: [mode]
              properties:
                mode: {type: string, enum: [fast, read-only]}
                max-size: {type: integer, minimum: 1, nullable: true, description: "Not */ the end."}
                from: {x-kubernetes-int-or-string: true}
                ports:
                  type: array
                  items: &port {type: object, properties: {hostIP: {type: string}}}
                portsByName: {type: object, additionalProperties: *port}
            status:
              type: object
              x-kubernetes-preserve-unknown-fields: true
              properties: {ready: {type: boolean}}

apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gadgets.shop.example.com}
spec:
  group: shop.example.com
  scope: Cluster
  names: {kind: Gadget, plural: gadgets}
  versions:
    - name: v1beta1
      served: true
      subresources: {status: {}}
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            urn: {type: string}
            spec:
              type: object
              required: [empty]
              properties:
                empty: {type: boolean}
                maxSize: {type: integer, format: int32}
                max-size: {x-kubernetes-int-or-string: true}
                rules:
                  type: object
                  additionalProperties:
                    type: object
                    properties:
                      operator: {type: string, enum: [In, Equals]}
            status:
              type: object
              properties:
                phase: {type: string}

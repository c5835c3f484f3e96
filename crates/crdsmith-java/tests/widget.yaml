apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.shop.example.com}
spec:
  group: shop.example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      subresources: {status: {}}
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            id: {type: string}
            spec:
              type: object
              required: [class]
              properties:
                class: {type: string}
                maxsize: {type: integer, format: int32}
                max-size: {type: integer, format: int64}
                ports:
                  type: array
                  items:
                    type: object
                    properties:
                      protocol: {type: string, enum: [TCP, http/2]}
            status:
              type: object
              properties:
                ready: {type: boolean}

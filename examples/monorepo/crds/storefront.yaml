apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: storefronts.shop.example.com
spec:
  group: shop.example.com
  scope: Namespaced
  names: {kind: Storefront, plural: storefronts}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          description: A Storefront serves one shop's pages.
          properties:
            spec:
              type: object
              required: [host]
              properties:
                host: {type: string, description: The name that customers type.}
                replicas: {type: integer, format: int32, minimum: 1, default: 2}
            status:
              type: object
              properties:
                url: {type: string, description: Where the shop can be reached.}

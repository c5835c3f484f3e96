# Two Kinds with a shape in common, which has a shape inside it.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: apples.fruit.example.com
spec:
  group: fruit.example.com
  scope: Namespaced
  names: {kind: Apple, plural: apples}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                seeds: {type: integer}
                token: &secret
                  type: object
                  properties:
                    key: {type: string}
                    name: {type: string}
                env:
                  type: array
                  items:
                    type: object
                    properties:
                      secretKeyRef: *secret
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: bananas.fruit.example.com
spec:
  group: fruit.example.com
  scope: Namespaced
  names: {kind: Banana, plural: bananas}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                env:
                  type: array
                  items:
                    type: object
                    properties:
                      secretKeyRef:
                        type: object
                        properties:
                          key: {type: string}
                          name: {type: string}

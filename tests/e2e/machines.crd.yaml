# Two versions with one schema, whose keys each language must spell in its own way.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: machines.shop.example.com
spec:
  group: shop.example.com
  scope: Namespaced
  names: {kind: Machine, plural: machines}
  versions:
  - name: v1
    served: true
    storage: true
    schema: &schema
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            x-kubernetes-validations:
            - {rule: "!has(self.size) || self.size <= 10", message: size is at most 10}
            properties:
              serial: {type: string, pattern: "^[A-Z]+-[0-9]+$"}
              size: {type: integer}
              colour: {type: string}
              ratio: {type: number}
              enabled: {type: boolean}
              mode:
                type: string
                default: quiet
                x-kubernetes-validations: [{rule: self == oldSelf, message: mode is immutable}]
              max-retries: {type: integer}
              from: {type: string}
              podCIDRs: {type: array, items: {type: string}}
              port: {x-kubernetes-int-or-string: true}
              parts:
                type: array
                items: {type: object, properties: {partNumber: {type: string}}}
              limits:
                type: object
                additionalProperties: {type: object, properties: {softLimit: {type: integer}}}
              extra: {type: object, x-kubernetes-preserve-unknown-fields: true}
  - name: v1alpha1
    served: true
    storage: false
    schema: *schema

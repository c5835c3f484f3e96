# Names that hide what generated Python uses, and shapes that several Kinds share.
apiVersion: v1
kind: List
items:
  - &crd
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    spec: &spec
      group: lambda.example.com
      scope: Namespaced
      names: {kind: Mapping, plural: mappings}
      versions:
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              x-kubernetes-preserve-unknown-fields: true
              description: 'Ends with a "quote"'
              properties:
                $type: &text {type: string}
                $inputs: *text
                "": *text
                api_version: *text
                bool: {type: boolean}
                float: {type: number}
                get: *text
                opts: *text
                opts_: *text
                overload: *text
                property: *text
                pulumi: *text
                self: *text
                staticmethod: *text
                str: *text
                undeclared: *text
                values: {type: object, additionalProperties: {type: array, items: {x-kubernetes-int-or-string: true}}}
                spec:
                  type: object
                  properties:
                    Optional: *text
                    optional: *text
                    mirrorPercent: {type: integer}
                    mirror_percent: {type: integer}
                    values: {x-kubernetes-preserve-unknown-fields: true}
                    cleared: {type: string, nullable: true}
                    byName:
                      type: object
                      additionalProperties: {type: object, properties: {maxCount: {type: integer}}}
                    template:
                      type: object
                      x-kubernetes-embedded-resource: true
                      properties: {aValue: *text}
                    nested:
                      {type: array, items: {type: array, items: {type: array, items: {type: array, items:
                      {type: array, items: {type: array, items: {type: array, items: {type: array, items:
                      {type: object, properties: {innerMost: *text}}}}}}}}}}
  - {<<: *crd, spec: {<<: *spec, names: {kind: Any, plural: anys}}}
  - {<<: *crd, spec: {<<: *spec, names: {kind: Optional, plural: optionals}}}
  - {<<: *crd, spec: {<<: *spec, names: {kind: Sequence, plural: sequences}}}
  - {<<: *crd, spec: {<<: *spec, names: {kind: Union, plural: unions}}}
  - {<<: *crd, spec: {<<: *spec, names: {kind: T, plural: ts}}}
  - <<: *crd
    spec: &small
      group: shop.example.com
      scope: Namespaced
      names: {kind: Cart, plural: carts}
      versions:
        - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {
            spec: {type: object, properties: {owner: &owner {type: object, properties: {fullName: *text}}}}}}}}
  - <<: *crd
    spec:
      <<: *small
      names: {kind: CartOrder, plural: cartorders}
      versions:
        - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {
            spec: {type: object, properties: {buyer: *owner}}}}}}

# Names and text that mean something to Go, its tools or Pulumi's Go runtime.
apiVersion: v1
kind: List
items:
  - &gadget
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    spec: &spec
      group: vendor.example.com
      scope: Namespaced
      names: {kind: Gadget, plural: gadgets}
      versions:
        - name: main
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              description: &text |
                # Title

                Looks Like A Heading

                Then ``quotes'' and a list:
                  * indented
                  1) numbered


                [link]: https://example.com

                +build linux
                go:build linux
              properties:
                id: {type: string}
                Kind: {type: string}
                pulumiResourceName: {type: string}
                toGadgetOutput: {type: string}
                "a,b": {type: string}
                otherProperties: {type: string}
                state: {type: object, properties: {phase: {type: string}}}
                map: {type: object, properties: {scale: {type: number}}}
                spec:
                  type: object
                  description: *text
                  properties:
                    ID: {type: string, description: "+build linux"}
                    applyT: {type: string, description: "[link]: https://example.com"}
                    elem: {type: string, description: "#   Title"}
                    elementType: {type: string}
                    isSecret: {type: boolean}
                    marshalJSON: {type: string}
                    outputState: {type: string}
                    toGadgetSpecPtrOutput: {type: string}
                    pulumi: {type: string}
                    foo-bar: {type: string}
                    fooBar: {type: string}
                    "q\"\\`\n日本😀": {type: string}
                    step: &step {type: object, properties: {name: {type: string}}}
                    stepOutput: {type: object, properties: {path: {type: string}}}
                    stepArray: {type: object, properties: {width: {type: integer}}}
                    steps: {type: array, items: *step}
                    stepsByHost: {type: object, additionalProperties: {type: array, items: *step}}
                    template: {type: object, x-kubernetes-embedded-resource: true, properties: {data: {type: string}}}
                    pairs: {type: object, properties: {"x,y": {type: string}, plain: {type: string}}}
                    cube:
                      type: array
                      items: {type: array, items: {type: array, items: {type: array, items: {type: string}}}}
  - <<: *gadget
    spec:
      <<: *spec
      names: {kind: GadgetInput, plural: gadgetinputs}
      versions: [{name: main, served: true, storage: true, schema: &free {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
  - <<: *gadget
    spec:
      <<: *spec
      group: testdata.example.com
      names: {kind: PulumiSupport, plural: pulumisupports}
      versions:
        - {name: go, served: true, storage: true, schema: *free}
        - {name: documentation, served: true, storage: false, schema: *free}
        - {name: v1-test, served: true, storage: false, schema: *free}

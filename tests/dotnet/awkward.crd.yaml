# Names that collide with something in C#, in MSBuild or in Pulumi's .NET packages.
apiVersion: v1
kind: List
items:
  - &gauge
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    spec: &spec
      group: obj.example.com
      scope: Namespaced
      names: {kind: Gauge, plural: gauges}
      versions:
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              description: "</summary> <b>&amp; ]]> <!--\n\n/ /// #if x\n#endregion"
              properties:
                # Members of the resource's class.
                gauge: &text {type: string}
                get: *text
                getResourceName: *text
                Id: *text
                Kind: *text
                makeArgs: *text
                toString: *text
                spec:
                  type: object
                  properties:
                    # Keys with one spelling.
                    aB: *text
                    AB: *text
                    a-b: *text
                    a.b: *text
                    a~b: *text
                    ref: *text
                    $ref: *text
                    # Members of the class itself.
                    empty: *text
                    emptyValue: *text
                    equals: *text
                    finalize: *text
                    gaugeSpec: *text
                    gaugeSpecArgs: *text
                    getHashCode: *text
                    getType: *text
                    memberwiseClone: *text
                    referenceEquals: *text
                    # Private fields, accessors and keywords.
                    list: &list {type: array, items: *text}
                    _list: *list
                    _arglist: *list
                    __arglist: *text
                    get_List: *text
                    value: *list
                    this: *list
                    # Longer than the compiler lets a name be.
                    ? "aVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKey\
                      aVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKey\
                      aVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKey\
                      aVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKey\
                      aVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKey\
                      aVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKey\
                      aVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKey\
                      aVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKey\
                      aVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKey\
                      aVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKey\
                      aVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKeyaVeryLongKey"
                    : *list
  - <<: *gauge
    spec:
      <<: *spec
      names: {kind: Secret, plural: secrets}
      versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {data: *text}}}}]
  - <<: *gauge
    spec: &small
      <<: *spec
      names: {kind: Get, plural: gets}
      versions:
        - &version {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {
            type: &object {type: object, properties: {name: *text}}, attribute: *object}}}}
  # Kinds named like what generated code mentions.
  - {<<: *gauge, spec: {<<: *small, names: {kind: Resource, plural: resources}}}
  - {<<: *gauge, spec: {<<: *small, names: {kind: Output, plural: outputs}}}
  - {<<: *gauge, spec: {<<: *small, names: {kind: InputAttribute, plural: inputattributes}}}
  - {<<: *gauge, spec: {<<: *small, names: {kind: MakeArgs, plural: makeargss}}}
  - {<<: *gauge, spec: {<<: *small, names: {kind: Kind, plural: kinds}}}
  - {<<: *gauge, spec: {<<: *small, names: {kind: Union, plural: unions}}}
  - {<<: *gauge, spec: {<<: *small, names: {kind: KubernetesResource, plural: kubernetesresources}}}
  - {<<: *gauge, spec: {<<: *small, names: {kind: CustomResourceOptions, plural: customresourceoptionss}}}
  - {<<: *gauge, spec: {<<: *small, names: {kind: System, plural: systems}}}
  - {<<: *gauge, spec: {<<: *small, group: meta.example.com, names: {kind: ObjectMeta, plural: objectmetas}}}
  - {<<: *gauge, spec: {<<: *small, group: meta.example.com, names: {kind: Condition, plural: conditions}}}
  # Groups and versions.
  - {<<: *gauge, spec: {<<: *spec, group: apiextensions.example.com}}
  - {<<: *gauge, spec: {<<: *small, group: alias.example.com}}
  - {<<: *gauge, spec: {<<: *small, group: output.example.com}}
  - {<<: *gauge, spec: {<<: *small, group: output-attribute.example.com}}
  - {<<: *gauge, spec: {<<: *small, group: kubernetes.example.com}}
  - {<<: *gauge, spec: {<<: *small, group: kubernetes-resource.example.com}}
  - <<: *gauge
    spec:
      <<: *spec
      group: 3d-print.example.com
      versions:
        - {<<: *version, name: v1alpha1}
        - {<<: *version, name: v1alpha4, storage: false}
        - {<<: *version, name: v2-next, storage: false}
        - {<<: *version, name: v2next, storage: false}
        - {<<: *version, name: input-attribute, storage: false}

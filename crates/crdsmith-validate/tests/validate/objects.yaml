# Each group has the schema of `spec`, values of `spec` that an API server accepts, and values that it refuses.
# With `cases_are_objects`, a case is merged into a whole object instead. `version` is merged into the CRD's version.
groups:
  - schema:
      type: object
      properties:
        open: { type: object, x-kubernetes-preserve-unknown-fields: true, properties: { shut: { type: object } } }
        map: { type: object, additionalProperties: { type: string } }
        loose: { type: object, additionalProperties: true }
        rows: { type: array, x-kubernetes-preserve-unknown-fields: true, items: { type: object } }
    accepted: [{ open: { a: { b: 1 } } }, { map: { a: b } }, { loose: { a: 1 } }, { rows: [{ a: 1 }] }]
    refused:
      - [unknown-field at spec.opem, { opem: {} }]
      - [unknown-field at spec.open.shut.a, { open: { shut: { a: 1 } } }]
      - [unknown-field at spec.loose.a.b, { loose: { a: { b: 1 } } }]
      - [wrong-type at spec.map.a, { map: { a: 1 } }]

  - schema:
      type: object
      required: [name, size]
      properties:
        name: { type: string }
        size: { type: integer, default: 1 }
        note: { type: string, nullable: true }
        mode: { type: string, nullable: true, enum: [a, null] }
        tags: { type: array, items: { type: string } }
        ports: { type: array, items: { type: integer, default: 80 } }
    accepted: [{ name: "" }, { name: a, size: null, note: null, tags: null, ports: [null] }, { name: a, size: 2.0 }]
    refused:
      - [required-field at spec.name, { name: null }]
      - ["wrong-type at spec.tags[0]", { name: a, tags: [null] }]
      - [wrong-type at spec.size, { name: a, size: 1.5 }]
      - [invalid-value at spec.mode, { name: a, mode: null }]

  - schema:
      type: object
      properties:
        count: { type: integer, format: int32, minimum: 1 }
        share: { type: number, minimum: 0, exclusiveMinimum: true, maximum: 1, multipleOf: 0.1 }
        even: { type: integer, multipleOf: 2 }
        word: { type: string, minLength: 2, maxLength: 3 }
        list: { type: array, minItems: 1, maxItems: 2, items: { type: integer } }
        map: { type: object, minProperties: 1, maxProperties: 1, additionalProperties: { type: integer } }
        port: { x-kubernetes-int-or-string: true, pattern: "^[a-z]+$" }
    accepted: [{ count: 3000000000 }, { share: 0.3 }, { even: 4 }, { word: ééé }, { port: 1 }, { port: http }]
    refused:
      - [invalid-value at spec.count, { count: 0 }]
      - [invalid-value at spec.share, { share: 0 }]
      - [invalid-value at spec.share, { share: 0.35 }]
      - [invalid-value at spec.share, { share: 1.1 }]
      - [invalid-value at spec.even, { even: 20000000001 }]
      - [invalid-value at spec.word, { word: é }]
      - [invalid-value at spec.word, { word: abcd }]
      - [invalid-value at spec.list, { list: [] }]
      - [invalid-value at spec.list, { list: [1, 2, 3] }]
      - [invalid-value at spec.map, { map: {} }]
      - [invalid-value at spec.map, { map: { a: 1, b: 2 } }]
      - [invalid-value at spec.port, { port: "80" }]
      - [wrong-type at spec.port, { port: true }]

  # Patterns on which Go and the `regex` crate differ.
  - schema:
      type: object
      properties:
        a: { type: string, pattern: '^\d\w\s$' }
        b: { type: string, pattern: '^[\w-.]+$' }
        c: { type: string, pattern: '^{{.*}}a{,2}$' }
        d: { type: string, pattern: '^[][a&&b~~]+$' }
        e: { type: string, pattern: '^\<\Q.*\E\>\101\x42\pL[[:digit:]]$' }
        f: { type: string, pattern: 'b\b' }
    accepted: [{ a: "1a " }, { b: a-.b }, { c: "{{x}}a{,2}" }, { d: "[]&~" }, { e: "<.*>ABé1" }, { f: abé }]
    refused:
      - [invalid-value at spec.a, { a: "١a " }]
      - [invalid-value at spec.a, { a: "1é " }]
      - [invalid-value at spec.b, { b: a/b }]
      - [invalid-value at spec.c, { c: "{{x}}a" }]
      - [invalid-value at spec.d, { d: c }]
      - [invalid-value at spec.f, { f: abc }]

  - schema:
      type: object
      properties:
        byte: { type: string, format: byte }
        card: { type: string, format: creditcard }
        cidr: { type: string, format: cidr }
        color: { type: string, format: hexcolor }
        date: { type: string, format: date }
        duration: { type: string, format: duration }
        email: { type: string, format: email }
        host: { type: string, format: hostname }
        ipv4: { type: string, format: ipv4 }
        ipv6: { type: string, format: ipv6 }
        isbn: { type: string, format: isbn }
        mac: { type: string, format: mac }
        other: { type: string, format: url }
        rgb: { type: string, format: rgbcolor }
        short: { type: string, format: k8s-short-name }
        ssn: { type: string, format: ssn }
        time: { type: string, format: date-time }
        uri: { type: string, format: uri }
        uuid: { type: string, format: uuid4 }
    accepted:
      - { byte: aGk=, card: 4111-1111-1111-1111, cidr: 010.0.0.0/8, color: "#fff", date: "2024-02-29" }
      - { duration: 1.5h, email: "Ops <ops@example.com>", host: www.example.com, ipv4: 192.0.2.01, ipv6: "::1" }
      - { duration: 3 days, isbn: 0-321-75104-3, mac: 0000.5e00.5301, other: not a url, rgb: "rgb(1, 2,3)" }
      - { ssn: 123-45-6789, time: "2024-01-01t10:00:00.5+01:00", uri: /a, uuid: 123E4567E89B42D3A456426614174000 }
      - { uri: "mailto:ops", host: localhost, time: [], short: Not checked yet }
    refused:
      - [invalid-value at spec.byte, { byte: aGk }]
      - [invalid-value at spec.byte, { byte: "" }]
      - [invalid-value at spec.card, { card: "4111111111111112" }]
      - [invalid-value at spec.cidr, { cidr: 10.0.0.0/33 }]
      - [invalid-value at spec.color, { color: "#ffff" }]
      - [invalid-value at spec.date, { date: "2023-02-29" }]
      - [invalid-value at spec.duration, { duration: "10" }]
      - [invalid-value at spec.email, { email: ops }]
      - [invalid-value at spec.host, { host: a_b.example.com }]
      - [invalid-value at spec.host, { host: my-host }]
      - [invalid-value at spec.ipv4, { ipv4: 192.0.2.256 }]
      - [invalid-value at spec.ipv6, { ipv6: 192.0.2.1 }]
      - [invalid-value at spec.isbn, { isbn: "0321751044" }]
      - [invalid-value at spec.mac, { mac: "00:00:5e" }]
      - [invalid-value at spec.rgb, { rgb: "rgb(1,2,256)" }]
      - [invalid-value at spec.time, { time: "2024-01-01T10:00:00" }]
      - [invalid-value at spec.uri, { uri: example.com }]
      - [invalid-value at spec.uri, { uri: "https://exa mple.com" }]
      - [invalid-value at spec.uuid, { uuid: 123e4567-e89b-12d3-a456-426614174000 }]

  - schema:
      type: object
      properties: { a: { type: integer }, b: { type: integer }, c: { type: integer }, d: { type: integer } }
      oneOf: [{ required: [a] }, { required: [b] }]
      anyOf: [{ properties: { c: { maximum: 1 } } }, { properties: { c: { minimum: 9 } } }]
      allOf: [{ properties: { a: { minimum: 0 } } }]
      not: { required: [d] }
    accepted: [{ a: 1 }, { b: 1, c: 9 }]
    refused:
      - [invalid-value at spec, {}]
      - [invalid-value at spec, { a: 1, b: 1 }]
      - [invalid-value at spec, { a: 1, c: 5 }]
      - [invalid-value at spec.a, { a: -1 }]
      - [invalid-value at spec, { a: 1, d: 1 }]

  - schema:
      type: object
      properties:
        set: { type: array, x-kubernetes-list-type: set, items: { type: string } }
        ports:
          type: array
          x-kubernetes-list-type: map
          x-kubernetes-list-map-keys: [port, protocol]
          items:
            type: object
            required: [port]
            properties: { port: { type: integer }, protocol: { type: string, default: TCP } }
        inner: { type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true }
    accepted:
      - { set: [a, b], ports: [{ port: 1 }, { port: 1, protocol: UDP }] }
      - { inner: { apiVersion: v1, kind: Pod, metadata: { name: "A:b" }, spec: {} } }
    refused:
      - ["repeated-item at spec.set[2]", { set: [a, b, a] }]
      - ["repeated-item at spec.ports[1]", { ports: [{ port: 1 }, { port: 1, protocol: TCP }] }]
      - [required-field at spec.inner.kind, { inner: { apiVersion: v1 } }]
      - [invalid-value at spec.inner.apiVersion, { inner: { apiVersion: a/b/c, kind: Pod } }]
      - [unknown-field at spec.inner.metadata.nam, { inner: { apiVersion: v1, kind: Pod, metadata: { nam: a } } }]

  # A wrong type stops the rules, and a wrong bound does not.
  - schema:
      type: object
      properties: { size: { type: integer, default: 5 }, next: { type: integer } }
      x-kubernetes-validations:
        - rule: self.size == 5
        - rule: self.size == oldSelf.size + 1
        - { rule: "oldSelf.hasValue() || !has(self.next)", optionalOldSelf: true }
    accepted: [{}]
    refused:
      - [failed-rule at spec, { size: 4 }]
      - [failed-rule at spec, { next: 4 }]
      - [wrong-type at spec.next, { size: 4, next: a }]

  - cases_are_objects: true
    schema: { type: object, properties: { replicas: { type: integer } } }
    version:
      subresources: { status: {}, scale: { specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas } }
      schema:
        openAPIV3Schema:
          properties: { status: { type: object, properties: { replicas: { type: integer } } } }
          x-kubernetes-validations: [{ rule: "self.metadata.name.size() < 12 && self.kind == 'Widget'" }]
    accepted:
      - { status: { replicas: ignored } }
      - { metadata: { name: null, generateName: web- } }
      - { metadata: { labels: { example.com/app: "" }, annotations: { Example.com/A: any text } } }
    refused:
      - [unknown-field at status.other, { status: { other: 1 } }]
      - [unknown-field at other, { other: 1 }]
      - [invalid-value at spec.replicas, { spec: { replicas: -1 } }]
      - [required-field at metadata.name, { metadata: { name: null } }]
      - [invalid-value at metadata.name, { metadata: { name: Web } }]
      - [failed-rule at the root, { metadata: { name: null, generateName: much-too- } }]
      - [unknown-field at metadata.label, { metadata: { label: {} } }]
      - [wrong-type at metadata.labels.a, { metadata: { labels: { a: 1 } } }]
      - [invalid-value at metadata.labels.a, { metadata: { labels: { a: b c } } }]
      - [invalid-value at metadata.labels.a/b/c, { metadata: { labels: { a/b/c: d } } }]
      - [invalid-value at metadata.annotations.-a, { metadata: { annotations: { -a: b } } }]
      - ["invalid-value at metadata.finalizers[0]", { metadata: { finalizers: [a b] } }]

apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kilns.pottery.example.com
spec:
  group: pottery.example.com
  scope: Namespaced
  preserveUnknownFields: false
  names: { kind: Kiln, listKind: KilnList, plural: kilns, singular: kiln, shortNames: [kn], categories: [pottery] }
  conversion:
    strategy: Webhook
    webhook:
      conversionReviewVersions: [v1, v1beta1]
      clientConfig:
        caBundle: YQ==
        service: { name: converter, namespace: pottery, path: /convert, port: 8443 }
  versions:
    - name: v1alpha1
      served: false
      storage: false
      deprecated: true
      deprecationWarning: Use v1.
      schema:
        openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true }
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
        scale:
          { specReplicasPath: .spec.shelves, statusReplicasPath: .status.shelves, labelSelectorPath: .status.selector }
      selectableFields: [{ jsonPath: .spec.fuel }, { jsonPath: .spec.shelves }, { jsonPath: .spec.notes.owner }]
      additionalPrinterColumns:
        - { name: Shelves, type: integer, format: int32, jsonPath: .spec.shelves, priority: 1, description: How many }
        - { name: Fuel, type: string, format: password, jsonPath: .spec.fuel }
        - { name: Heat, type: number, format: double, jsonPath: .status.heat }
        - { name: Lit, type: boolean, jsonPath: .status.lit }
        - { name: Age, type: date, format: date-time, jsonPath: .metadata.creationTimestamp }
      schema:
        openAPIV3Schema:
          type: object
          title: Kiln
          description: An oven for clay.
          externalDocs: { description: Manual, url: "https://example.com" }
          required: [spec]
          properties:
            apiVersion: { type: string }
            kind: { type: string }
            metadata:
              type: object
              properties:
                name: { type: string, maxLength: 20 }
                generateName: { type: string }
            spec:
              type: object
              properties:
                fuel: { type: string, example: gas }
                shelves: { type: integer }
                notes: { type: object, additionalProperties: { type: string } }
            status: { type: object, x-kubernetes-preserve-unknown-fields: true }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: glazes.pottery.k8s.io
  annotations:
    api-approved.kubernetes.io: https://example.com/pull/1
spec:
  group: pottery.k8s.io
  scope: Cluster
  names: { kind: Glaze, plural: glazes }
  conversion:
    strategy: Webhook
    webhook:
      conversionReviewVersions: [v1]
      clientConfig: { url: "https://example.com/convert" }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          oneOf:
            - required: [colour]
              properties: { colour: { minLength: 1 } }
            - required: [layers]
              properties: { layers: { items: { maxProperties: 4 } } }
          not: { required: [colour, layers] }
          properties:
            colour: { type: string, nullable: true }
            cone:
              x-kubernetes-int-or-string: true
              anyOf: [{ type: integer }, { type: string }]
            share:
              x-kubernetes-int-or-string: true
              allOf:
                - anyOf: [{ type: integer }, { type: string }]
                - pattern: ^\d+%$
            layers:
              type: array
              x-kubernetes-list-type: map
              x-kubernetes-list-map-keys: [name, side]
              items:
                type: object
                required: [name]
                properties:
                  name: { type: string }
                  side: { type: string, default: outer }
            tags: { type: array, x-kubernetes-list-type: set, items: { type: string } }
            pairs:
              type: array
              x-kubernetes-list-type: set
              items: { type: array, x-kubernetes-list-type: atomic, items: { type: number } }
            marks:
              type: array
              x-kubernetes-list-type: set
              items: { type: object, x-kubernetes-map-type: atomic, additionalProperties: true }
            oxides:
              type: object
              x-kubernetes-map-type: granular
              additionalProperties: { type: number, default: 1 }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: firings.pottery.kubernetes.io
  annotations:
    api-approved.kubernetes.io: unapproved, an experiment
spec:
  group: pottery.kubernetes.io
  scope: Namespaced
  names: { kind: Firing, plural: firings }
  conversion: { strategy: None }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            peak: { type: integer, format: int32, minimum: 600, maximum: 1000, multipleOf: 10, default: 1000 }
            rate:
              {
                type: number,
                minimum: 0,
                exclusiveMinimum: true,
                maximum: 2,
                exclusiveMaximum: true,
                multipleOf: 0.1,
                default: 0.3,
              }
            air: { type: string, enum: [rich, lean], default: lean }
            code: { type: string, pattern: "^(?i)[a-z]{2}-\\d+$", minLength: 4, maxLength: 6, default: ab-12 }
            soak: { type: boolean, default: false }
            port: { x-kubernetes-int-or-string: true, default: 80 }
            extra: { x-kubernetes-preserve-unknown-fields: true, default: { any: [1] } }
            steps:
              type: array
              minItems: 1
              maxItems: 2
              default: [{ heat: 100, note: null }]
              items:
                type: object
                required: [heat]
                minProperties: 1
                maxProperties: 2
                properties:
                  heat: { type: integer, default: 20 }
                  note: { type: string, nullable: true }
            source:
              type: object
              default: { gas: mains }
              properties: { gas: { type: string }, wood: { type: string } }
              oneOf: [{ required: [gas] }, { required: [wood] }]
              anyOf: [{ properties: { gas: { enum: [mains] } } }, { properties: { gas: { minLength: 9 } } }]
              allOf: [{ maxProperties: 1 }]
              not: { required: [gas, wood] }
            limits: { type: object, additionalProperties: { type: integer, maximum: 9 }, default: { doors: 2 } }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: orders.pottery.example.com
spec:
  group: pottery.example.com
  scope: Namespaced
  names: { kind: Order, plural: orders }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            a: { type: string, format: date, default: "2025-01-31" }
            b: { type: string, format: date-time, default: "2025-01-31T09:30:00.5+01:00" }
            c: { type: string, format: duration, default: 1h30m }
            d: { type: string, format: byte, default: aGVsbG8= }
            e: { type: string, format: cidr, default: 10.0.0.0/8 }
            f: { type: string, format: ipv4, default: 10.0.0.1 }
            g: { type: string, format: ipv6, default: "2001:db8::1" }
            h: { type: string, format: hostname, default: db-1.example.com }
            i: { type: string, format: email, default: Sales <sales@example.com> }
            j: { type: string, format: uri, default: "https://example.com/a" }
            k: { type: string, format: mac, default: "00:00:5e:00:53:01" }
            l: { type: string, format: uuid4, default: 123e4567-e89b-42d3-a456-426614174000 }
            m: { type: string, format: isbn, default: 978-0-00-000000-2 }
            o: { type: string, format: creditcard, default: 4111 1111 1111 1111 }
            p: { type: string, format: rgbcolor, default: "rgb(255, 136, 0)" }
            q: { type: string, format: hexcolor, default: "#ff8800" }
            r: { type: string, format: ssn, default: 000-00-0000 }
            s: { type: string, format: bsonobjectid, default: 507f1f77bcf86cd799439011 }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: moulds.pottery.example.com
spec:
  group: pottery.example.com
  scope: Namespaced
  names: { kind: Mould, plural: moulds }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            whole:
              type: object
              x-kubernetes-embedded-resource: true
              x-kubernetes-preserve-unknown-fields: true
              default:
                apiVersion: v1
                kind: ConfigMap
                metadata: { name: blank, namespace: pottery, labels: { clay: red }, finalizers: [example.com/dry] }
                data: { a: b }
            parts:
              type: object
              x-kubernetes-embedded-resource: true
              properties:
                apiVersion: { type: string, default: apps/v1 }
                kind: { type: string, default: Deployment }
                metadata:
                  type: object
                  default: { name: part }
                  properties:
                    name: { type: string, default: part }
                    labels: { type: object, additionalProperties: { type: string }, default: { clay: red } }
                    finalizers: { type: array, items: { type: string, default: example.com/dry } }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: wheels.pottery.example.com
spec:
  group: pottery.example.com
  scope: Namespaced
  names: { kind: Wheel, plural: wheels }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-validations:
            - { rule: "true", message: always, reason: FieldValueInvalid, fieldPath: .spec.speed }
            - {
                rule: "true",
                messageExpression: "'always'",
                reason: FieldValueForbidden,
                fieldPath: ".spec.notes['a.b']",
              }
            - { rule: "true ||\nfalse", message: always, reason: FieldValueRequired }
            - { rule: "true", reason: FieldValueDuplicate }
          properties:
            spec:
              type: object
              x-kubernetes-validations:
                - { rule: oldSelf == oldSelf, optionalOldSelf: true }
              properties:
                speed: { type: integer }
                notes: { type: object, additionalProperties: { type: string } }

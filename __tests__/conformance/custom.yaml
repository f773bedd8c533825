apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: ferries.harbour.example.com
spec:
  group: harbour.example.com
  scope: Namespaced
  names: { kind: Ferry, plural: ferries }
  versions:
    - name: v1beta1
      served: true
      storage: false
      deprecated: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec: { type: object, x-kubernetes-preserve-unknown-fields: true, properties: { decks: { type: integer } } }
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
        scale: { specReplicasPath: .spec.crew, statusReplicasPath: .status.crew, labelSelectorPath: .status.selector }
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            metadata:
              type: object
              properties:
                name: { type: string, maxLength: 30 }
            spec:
              type: object
              required: [class, decks]
              properties:
                class: { type: string, enum: [car, foot, rail] }
                decks: { type: integer, format: int32, minimum: 1, maximum: 12, default: 2 }
                crew: { x-kubernetes-int-or-string: true }
                draught: { type: number, minimum: 0, exclusiveMinimum: true, multipleOf: 0.25 }
                callSign: { type: string, pattern: "^[A-Z]{2}[0-9]{2,4}$", minLength: 4 }
                launched: { type: string, format: date-time }
                beacon: { type: string, format: ipv4 }
                note: { type: string, nullable: true, maxLength: 40 }
                flags: { type: array, x-kubernetes-list-type: set, maxItems: 5, items: { type: string } }
                fares: { type: object, maxProperties: 3, additionalProperties: { type: integer, minimum: 0 } }
                extras:
                  { type: object, x-kubernetes-preserve-unknown-fields: true, properties: { wifi: { type: boolean } } }
                stops:
                  type: array
                  minItems: 1
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [port, berth]
                  items:
                    type: object
                    required: [port]
                    properties:
                      port: { type: string }
                      berth: { type: integer, default: 1 }
                      wait: { type: string, format: duration }
                engine:
                  type: object
                  default: { diesel: {} }
                  oneOf: [{ required: [diesel] }, { required: [battery] }]
                  properties:
                    diesel:
                      { type: object, properties: { cylinders: { type: integer, default: 8, not: { enum: [0, 1] } } } }
                    battery: { type: object, required: [hours], properties: { hours: { type: number } } }
                kiosk:
                  { type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true }
            status:
              type: object
              properties:
                crew: { type: integer }
                selector: { type: string }
                phase: { type: string, enum: [Docked, Sailing], default: Docked }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: timetables.harbour.example.com
spec:
  group: harbour.example.com
  scope: Cluster
  names: { kind: Timetable, plural: timetables }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-validations:
            - rule: "!self.metadata.name.endsWith('a')"
          properties:
            spec:
              type: object
              x-kubernetes-validations:
                - rule: self.least <= self.most
                  messageExpression: "self.most < 0 ? 'most is negative' : 'least is over most'"
                  fieldPath: .least
                - rule: has(self.winter) || !has(self.ice__dash__class)
                  reason: FieldValueForbidden
                - rule: "!has(self.season) || self.season.from < self.season.until"
              properties:
                least: { type: integer }
                most: { type: integer, default: 10 }
                winter: { type: boolean }
                ice-class:
                  { type: string, maxLength: 8, x-kubernetes-validations: [{ rule: "self.matches('^1[A-C]$')" }] }
                owner: { type: string, maxLength: 20, x-kubernetes-validations: [{ rule: self == oldSelf }] }
                load:
                  x-kubernetes-int-or-string: true
                  x-kubernetes-validations: [{ rule: "type(self) == int ? self > 0 : self.endsWith('%')" }]
                cargo:
                  {
                    type: string,
                    maxLength: 20,
                    x-kubernetes-validations: [{ rule: quantity(self).isLessThan(quantity('1G')) }],
                  }
                site:
                  {
                    type: string,
                    maxLength: 80,
                    x-kubernetes-validations: [{ rule: "url(self).getScheme() == 'https'" }],
                  }
                season:
                  type: object
                  properties:
                    from: { type: string, format: date }
                    until: { type: string, format: date }
                tolls:
                  type: object
                  maxProperties: 8
                  additionalProperties:
                    { type: number, nullable: true, x-kubernetes-validations: [{ rule: self >= 0.5 }] }
                  x-kubernetes-validations: [{ rule: "self.all(key, size(key) <= 8)" }]
                crossings:
                  type: array
                  maxItems: 16
                  x-kubernetes-validations:
                    - rule: self.all(one, self.exists_one(other, other.name == one.name))
                      reason: FieldValueDuplicate
                  items:
                    type: object
                    required: [name]
                    x-kubernetes-validations: [{ rule: "self.?takes.orValue(duration('1h')) <= duration('3h')" }]
                    properties:
                      name: { type: string, maxLength: 20 }
                      takes: { type: string, format: duration }
            status:
              type: object
              x-kubernetes-validations: [{ rule: self.sailed >= 0 }]
              properties:
                sailed: { type: integer }
---
apiVersion: harbour.example.com/v1
kind: Ferry
metadata:
  name: puffin
  namespace: default
  labels: { line: north }
  finalizers: [example.com/moor]
spec:
  class: car
  decks: 3
  crew: 9
  draught: 4.5
  callSign: GB123
  launched: "2019-04-01T09:00:00Z"
  beacon: 192.0.2.7
  note: null
  flags: [night, pets]
  fares: { adult: 12, child: 0 }
  extras: { wifi: true, cinema: { seats: 40 } }
  stops:
    - { port: oban, wait: 20m }
    - { port: oban, berth: 2 }
  engine:
    battery: { hours: 6 }
  kiosk:
    apiVersion: v1
    kind: ConfigMap
    metadata: { name: menu, namespace: galley, labels: { deck: upper }, annotations: { open: daily } }
    data: { tea: "2" }
status: { crew: 9, selector: line=north, phase: Sailing }
---
apiVersion: harbour.example.com/v1
kind: Ferry
metadata:
  generateName: tern-
spec: { class: foot }
---
apiVersion: harbour.example.com/v1beta1
kind: Ferry
metadata:
  name: gannet
spec: { decks: 1, sails: 2 }
---
apiVersion: harbour.example.com/v1
kind: Timetable
metadata:
  name: summer
  namespace: unused
spec:
  least: 2
  most: 6
  winter: false
  ice-class: 1A
  owner: council
  load: 80%
  cargo: 500M
  site: https://example.com/times
  season: { from: "2026-04-01", until: "2026-10-01" }
  tolls: { car: 8.5, bike: 1 }
  crossings:
    - { name: early, takes: 45m }
    - { name: late }
status: { sailed: 0 }

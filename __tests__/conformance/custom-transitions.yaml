apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: berths.harbour.example.com
spec:
  group: harbour.example.com
  scope: Namespaced
  names: { kind: Berth, plural: berths }
  versions:
    - name: v1
      served: true
      storage: true
      subresources: { status: {} }
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-validations:
            - rule: has(self.spec) == has(oldSelf.spec)
          properties:
            spec:
              type: object
              x-kubernetes-validations:
                - rule: "!has(oldSelf.pier) || has(self.pier)"
                  fieldPath: .pier
                - rule: self.length >= oldSelf.length
                  messageExpression: "oldSelf.length > 100 ? 'it was long' : 'it was short'"
              properties:
                pier: { type: string, maxLength: 20, x-kubernetes-validations: [{ rule: self == oldSelf }] }
                length: { type: integer }
                depth: { type: number, default: 4.5, x-kubernetes-validations: [{ rule: self >= oldSelf }] }
                note:
                  { type: string, nullable: true, maxLength: 20, x-kubernetes-validations: [{ rule: self == oldSelf }] }
                uses:
                  type: array
                  maxItems: 8
                  minItems: 1
                  x-kubernetes-list-type: set
                  items: { type: string, maxLength: 20 }
                  x-kubernetes-validations: [{ rule: self == oldSelf }]
                queue:
                  type: array
                  maxItems: 8
                  items: { type: string, maxLength: 20 }
                  x-kubernetes-validations: [{ rule: "oldSelf.all(ship, ship in self)" }]
                dues:
                  type: object
                  minProperties: 1
                  maxProperties: 8
                  additionalProperties: { type: integer, x-kubernetes-validations: [{ rule: self <= oldSelf }] }
                shelter:
                  type: object
                  x-kubernetes-validations: [{ rule: self == oldSelf }]
                  properties:
                    roofed: { type: boolean, default: false }
                    built: { type: string, format: date-time }
                cranes:
                  type: array
                  maxItems: 8
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name, rail]
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: { type: string, maxLength: 20 }
                      rail: { type: integer, default: 1 }
                      tonnes: { type: integer, x-kubernetes-validations: [{ rule: self == oldSelf }] }
            status:
              type: object
              properties:
                ship: { type: string, maxLength: 20, x-kubernetes-validations: [{ rule: self == oldSelf }] }
---
apiVersion: harbour.example.com/v1
kind: Berth
metadata:
  name: north
spec:
  pier: east
  length: 120
  depth: 6.5
  note: dredged
  uses: [cargo, fuel]
  queue: [ada, bea]
  dues: { day: 40, night: 60 }
  shelter: { roofed: true, built: "2020-05-01T00:00:00Z" }
  cranes:
    - { name: tall, tonnes: 40 }
    - { name: tall, rail: 2, tonnes: 25 }
    - { name: short, tonnes: 10 }
status:
  ship: ada

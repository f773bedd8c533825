apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.toys.example}
spec:
  group: toys.example
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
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
                size: {type: integer, maximum: 10, x-kubernetes-validations: [{rule: self < 5}]}
                tier: {type: string, enum: [gold]}
                note: {type: string, nullable: true, x-kubernetes-validations: [{rule: self != ''}]}
                code: {type: string, pattern: "^a"}
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: small}
spec: {note: null}
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: blocked}
spec:
  size: 7
  tier: tin # expect: crd/invalid-value unsupported
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: not-blocked}
spec:
  size: 7 # expect: crd/failed-rule invalid
  code: b # expect: crd/invalid-value invalid
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: once}
spec:
  size: 12 # expect: crd/invalid-value invalid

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
                size: {type: integer, x-kubernetes-validations: [{rule: self > oldSelf}]}
                tier:
                  type: string
                  x-kubernetes-validations: [{rule: "oldSelf.hasValue() || self != 'legacy'", optionalOldSelf: true}]
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: small}
spec: {size: 1, tier: gold}
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: old}
spec: {tier: legacy} # expect: crd/failed-rule invalid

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
          x-kubernetes-validations: [{rule: "self.metadata.name.startsWith('sm')"}]
          properties:
            spec:
              type: object
              properties:
                ports:
                  type: array
                  maxItems: 8
                  items: {type: integer, x-kubernetes-validations: [{rule: self != 22}]}
                weights:
                  type: object
                  maxProperties: 8
                  additionalProperties: {type: integer, x-kubernetes-validations: [{rule: self % 2 == 0}]}
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: small}
spec:
  ports:
    - 80
    - 22 # expect: crd/failed-rule invalid
  weights:
    a: 2
    b: 3 # expect: crd/failed-rule invalid
---
apiVersion: toys.example/v1
kind: Widget
metadata: {generateName: small-}
---
apiVersion: toys.example/v1 # expect: crd/failed-rule invalid
kind: Widget
metadata: {name: big}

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
              x-kubernetes-validations:
                - {rule: has(self.tier), fieldPath: .tier, reason: FieldValueRequired}
                - {rule: "!('a.b' in self.quota)", fieldPath: ".quota['a.b']", reason: FieldValueForbidden}
              properties:
                tier: {type: string}
                quota: {type: object, additionalProperties: {type: integer}}
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: small}
spec: # expect: crd/failed-rule required
  quota:
    c: 1
    a.b: 1 # expect: crd/failed-rule forbidden

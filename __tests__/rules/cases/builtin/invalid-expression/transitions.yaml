apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: pools.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {plural: pools, kind: Pool}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            plain:
              type: array
              maxItems: 5
              items:
                type: integer
                x-kubernetes-validations:
                  - rule: self == oldSelf # expect: builtin/invalid-expression invalid
                  - rule: "[1].all(oldSelf, oldSelf < self)" # expect: builtin/invalid-expression invalid
            keyed:
              type: array
              maxItems: 5
              x-kubernetes-list-type: map
              x-kubernetes-list-map-keys: [id]
              items:
                type: object
                required: [id]
                properties: {id: {type: integer}}
                x-kubernetes-validations:
                  - rule: self == oldSelf
                  - {rule: oldSelf.hasValue(), optionalOldSelf: true}
                  - {rule: self == oldSelf, optionalOldSelf: true} # expect: builtin/invalid-expression invalid
                  - {rule: self.id > 0, optionalOldSelf: false} # expect: builtin/invalid-expression invalid
                  - {rule: self.id > 0, messageExpression: self.id} # expect: builtin/invalid-expression invalid
            untyped:
              x-kubernetes-preserve-unknown-fields: true
              x-kubernetes-validations:
                - rule: self == oldSelf # expect: builtin/invalid-expression invalid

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
            sizes:
              type: array
              maxItems: 4500000
              items:
                type: integer
                x-kubernetes-validations:
                  - rule: self > 0 # expect: builtin/costly-expression forbidden
                  - rule: self > -1
                  - rule: self > -2
                  - rule: self > -3
                  - rule: self > -4
                  - rule: self > -5
                  - rule: self > -6
                  - rule: self > -7
                  - rule: self > -8
                  - rule: self > -9
                  - rule: self > -10
                  - rule: self > -11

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
            unbounded:
              type: object
              additionalProperties:
                type: string
                maxLength: 1000
                x-kubernetes-validations:
                  - rule: self.contains('a') # expect: builtin/costly-expression forbidden
            bounded:
              type: object
              maxProperties: 1000
              additionalProperties:
                type: string
                maxLength: 1000
                x-kubernetes-validations:
                  - rule: self.contains('a')
            size:
              type: integer
              x-kubernetes-validations:
                - {rule: self > 0, messageExpression: "'it is ' + string(self)"} # expect: builtin/costly-expression forbidden
                - {rule: self < 9, messageExpression: "'it is %d'.format([self])"}

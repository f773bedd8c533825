# kubernetes-version: 1.29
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
            size:
              type: integer
              x-kubernetes-validations:
                - rule: isIP(string(self)) # expect: builtin/invalid-expression invalid
                - {rule: self == oldSelf, optionalOldSelf: true} # expect: schema/disabled-field unsupported
                - {rule: self > 0, optionalOldSelf: false}

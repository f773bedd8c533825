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
            hosts:
              type: array
              items: {type: string}
              x-kubernetes-validations:
                - rule: self.all(host, host.matches('^[a-z.]+$')) # expect: builtin/costly-expression forbidden

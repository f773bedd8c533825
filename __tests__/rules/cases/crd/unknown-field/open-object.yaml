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
              x-kubernetes-preserve-unknown-fields: true
              properties:
                size: {type: integer}
                limits:
                  type: object
                  properties:
                    cpu: {type: string}
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: small}
spec:
  size: 3
  colour: {any: thing}
  limits:
    disk: 1Gi # expect: crd/unknown-field unsupported

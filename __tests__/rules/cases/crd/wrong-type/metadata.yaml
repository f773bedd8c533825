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
                size: {type: integer}
---
apiVersion: toys.example/v1
kind: Widget
metadata:
  name: small
  labels: {a: 1} # expect: schema/wrong-type invalid
---
apiVersion: toys.example/v1
kind: Widget
metadata:
  name: dated
  creationTimestamp: today # expect: schema/invalid-format invalid

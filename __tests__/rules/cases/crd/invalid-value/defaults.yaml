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
              required: [size, colour]
              properties:
                size: {type: integer, default: 1}
                colour: {type: string}
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: small}
spec: {colour: red}
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: nulled}
spec: {colour: red, size: null}
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: plain}
spec: {size: 2} # expect: crd/invalid-value required

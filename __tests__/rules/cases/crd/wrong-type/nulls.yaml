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
              required: [note]
              properties:
                note: {type: string, nullable: true}
                colour: {type: string}
                tags: {type: array, items: {type: string}}
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: small}
spec:
  note: null
  colour: null
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: holed}
spec:
  note: a
  tags: [null] # expect: crd/wrong-type invalid

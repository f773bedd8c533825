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
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            status:
              type: object
              properties:
                phase: {type: string, enum: [Ready]}
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: small}
status: {phase: 7}
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: aged}
status: {age: 7} # expect: crd/unknown-field unsupported
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gadgets.toys.example}
spec:
  group: toys.example
  names: {kind: Gadget, plural: gadgets}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            status:
              type: object
              properties:
                phase: {type: string, enum: [Ready]}
---
apiVersion: toys.example/v1
kind: Gadget
metadata: {name: small}
status: {phase: Lost} # expect: crd/invalid-value unsupported

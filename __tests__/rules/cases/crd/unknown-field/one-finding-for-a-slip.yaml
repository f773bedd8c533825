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
          required: [spec]
          properties:
            spec:
              type: object
              required: [size]
              x-kubernetes-validations: [{rule: has(self.size)}]
              properties:
                size: {type: integer}
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: small}
spec:
  szie: 3 # expect: crd/unknown-field unsupported
---
apiVersion: toys.example/v1
kind: Widget
metadata:
  name: slid
  spec: {size: 3} # expect: schema/unknown-field unsupported
---
apiVersion: toys.example/v1
kind: Widget
metadata: {}
name: loose # expect: crd/unknown-field unsupported
spec: {size: 3}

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
    - name: v1beta1
      served: false
      storage: false
      schema: {openAPIV3Schema: {type: object}}
---
apiVersion: toys.example/v1beta1 # expect: crd/unserved-version unsupported
kind: Widget
metadata: {name: small}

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
              x-kubernetes-embedded-resource: true
              x-kubernetes-preserve-unknown-fields: true
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: small}
spec: {apiVersion: v1, kind: Pod, metadata: {name: "Any:Name"}}
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: kindless}
spec: {apiVersion: v1} # expect: crd/invalid-value required
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: faulty}
spec:
  apiVersion: v1
  kind: Pod
  metadata:
    name: a/b # expect: crd/invalid-value invalid
    labels: {app: a b} # expect: crd/invalid-value invalid
    managedFields: [{operation: Edit}] # expect: crd/invalid-value unsupported
    colour: red # expect: crd/unknown-field unsupported

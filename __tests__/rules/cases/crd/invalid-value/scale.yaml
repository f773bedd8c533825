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
      subresources:
        scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                replicas: {x-kubernetes-int-or-string: true}
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: small}
spec: {replicas: 0}
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: unset}
spec: {}
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: negative}
spec: {replicas: -1} # expect: crd/invalid-value invalid
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: huge}
spec: {replicas: 2147483648} # expect: crd/invalid-value invalid
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: text}
spec: {replicas: half} # expect: crd/invalid-value invalid

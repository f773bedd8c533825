apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: httproutes.toys.example}
spec:
  group: toys.example
  names: {kind: HTTPRoute, plural: httproutes}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
---
apiVersion: toys.example/v1
kind: TCPRoute # expect: schema/missing-schema notFound
metadata: {name: small}

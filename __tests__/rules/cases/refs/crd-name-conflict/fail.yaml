apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: cats.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {plural: cats, kind: Cat, shortNames: [ct]}
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: carts.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {plural: carts, kind: Cart, shortNames: [ct]} # expect: refs/crd-name-conflict duplicate
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
---
apiVersion: example.com/v1
kind: Cart
metadata:
  name: first

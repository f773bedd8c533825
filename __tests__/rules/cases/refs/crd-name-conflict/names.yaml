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
  name: carts.example.org
spec:
  group: example.org
  scope: Namespaced
  names: {plural: carts, kind: Cart, shortNames: [ct]}
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
---
apiVersion: example.org/v1
kind: Cart
metadata:
  name: first
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: unuseds.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {plural: unuseds, kind: Unused, shortNames: [ct]}
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kittens.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kittens, kind: Kitten, shortNames: [cat, cats]} # expect: refs/crd-name-conflict duplicate
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
---
apiVersion: example.com/v1
kind: Kitten
metadata:
  name: first

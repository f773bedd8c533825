apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widget.example.com # expect: builtin/invalid-crd invalid
spec:
  group: example.com
  names:
    kind: Widget
    plural: widgets
  scope: Namespaced
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.shop
spec:
  group: shop # expect: builtin/invalid-crd invalid
  names:
    kind: Widget
    plural: widgets
  scope: Namespaced
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: gadgets.example.com
spec:
  group: example.com
  names:
    kind: Gad_get # expect: builtin/invalid-crd invalid
    plural: Gadgets # expect: builtin/invalid-crd invalid
    singular: Gadget # expect: builtin/invalid-crd invalid
    shortNames: [gd, 1g] # expect: builtin/invalid-crd invalid
    categories: [all, my.things] # expect: builtin/invalid-crd invalid
  scope: namespaced # expect: builtin/invalid-crd unsupported
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: bolts.example.com
spec:
  group: example.com
  names:
    kind: Bolt
    plural: bolts
    listKind: Bolt # expect: builtin/invalid-crd invalid
  scope: Namespaced
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: nuts.example.com
spec:
  group: example.com
  names:
    kind: Nuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuut # expect: builtin/invalid-crd invalid
    plural: nuts
  scope: Namespaced
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: # expect: builtin/invalid-crd required
  name: nuts.shop.k8s.io
spec:
  group: shop.k8s.io
  names:
    kind: Nut
    plural: nuts
  scope: Namespaced
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: pins.shop.k8s.io
  annotations:
    api-approved.kubernetes.io: approved # expect: builtin/invalid-crd invalid
spec:
  group: shop.k8s.io
  names:
    kind: Pin
    plural: pins
  scope: Namespaced
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: pegs.shop.k8s.io
  annotations:
    api-approved.kubernetes.io: unapproved, an experiment
spec:
  group: shop.k8s.io
  names:
    kind: Peg
    plural: pegs
  scope: Namespaced
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: pegs.shop.kubernetes.io
  annotations:
    api-approved.kubernetes.io: https://example.com/pull/1
spec:
  group: shop.kubernetes.io
  names:
    kind: Peg
    plural: pegs
  scope: Namespaced
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: pegs.shop.x-k8s.io
spec:
  group: shop.x-k8s.io
  names:
    kind: Peg
    plural: pegs
  scope: Cluster
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}

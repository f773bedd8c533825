apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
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
            kind: {type: string, default: Widget} # expect: builtin/invalid-crd forbidden
            size: {type: integer, default: "3"} # expect: builtin/invalid-crd invalid
            tier: {type: string, enum: [gold, silver], default: bronze} # expect: builtin/invalid-crd unsupported
            code: {type: string, maxLength: 2, default: abc} # expect: builtin/invalid-crd tooLong
            slug: {type: string, pattern: "^[a-z]+$", default: Abc} # expect: builtin/invalid-crd invalid
            since: {type: string, format: date-time, default: "2025-01-31"} # expect: builtin/invalid-crd invalid
            tags: {type: array, items: {type: string}, default: [a, 1]} # expect: builtin/invalid-crd invalid
            limits:
              type: object
              required: [cpu]
              properties: {cpu: {type: string}}
              default: {} # expect: builtin/invalid-crd required
            template:
              type: object
              x-kubernetes-embedded-resource: true
              x-kubernetes-preserve-unknown-fields: true
              default: {apiVersion: v1} # expect: builtin/invalid-crd required
            broken:
              type: int # expect: builtin/invalid-crd unsupported
              default: 1
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gadgets.example.com}
spec:
  group: example.com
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
            size: {type: number, default: 3}
            port: {x-kubernetes-int-or-string: true, default: http}
            limits: {type: object, properties: {cpu: {type: string, default: "1"}}, default: {}}
            extra: {type: object, x-kubernetes-preserve-unknown-fields: true, default: {any: thing}}

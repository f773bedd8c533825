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
            misspelt: {type: array, items: {type: string}, x-kubernetes-list-type: Set} # expect: builtin/invalid-crd unsupported
            notList: {type: string, x-kubernetes-list-type: atomic} # expect: builtin/invalid-crd invalid
            notMap: {type: string, x-kubernetes-map-type: atomic} # expect: builtin/invalid-crd invalid
            onlyKeys: {type: array, items: {type: object}, x-kubernetes-list-map-keys: [name]} # expect: builtin/invalid-crd required
            noKeys: {type: array, items: {type: object}, x-kubernetes-list-type: map} # expect: builtin/invalid-crd required
            granularSet: {type: array, items: {type: object}, x-kubernetes-list-type: set} # expect: builtin/invalid-crd invalid
            nullableSet: {type: array, items: {type: string, nullable: true}, x-kubernetes-list-type: set} # expect: builtin/invalid-crd forbidden
            strings:
              type: array
              x-kubernetes-list-type: map
              x-kubernetes-list-map-keys: [name]
              items:
                type: string # expect: builtin/invalid-crd invalid
            unknownKey:
              type: array
              x-kubernetes-list-type: map
              x-kubernetes-list-map-keys: [nmae] # expect: builtin/invalid-crd invalid
              items:
                type: object
                properties: {name: {type: string}}
            badKeys:
              type: array
              x-kubernetes-list-type: map
              x-kubernetes-list-map-keys: [name, owner, zone]
              items:
                type: object
                required: [owner, zone]
                properties:
                  name: {type: string} # expect: builtin/invalid-crd required
                  owner: {type: array, default: me} # expect: builtin/invalid-crd invalid
                  zone: {type: string, nullable: true} # expect: builtin/invalid-crd forbidden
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
            pairs: {type: array, items: {type: object, x-kubernetes-map-type: atomic}, x-kubernetes-list-type: set}
            ports:
              type: array
              x-kubernetes-list-type: map
              x-kubernetes-list-map-keys: [port, protocol]
              items:
                type: object
                required: [port]
                properties: {port: {type: integer}, protocol: {type: string, default: TCP}}

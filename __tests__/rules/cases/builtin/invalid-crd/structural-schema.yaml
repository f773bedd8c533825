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
            untyped: {description: Anything} # expect: builtin/invalid-crd required
            misspelt: {type: int} # expect: builtin/invalid-crd unsupported
            nothing: {type: "null"} # expect: builtin/invalid-crd unsupported
            list: {type: array} # expect: builtin/invalid-crd required
            reference: {$ref: "#/definitions/size"} # expect: builtin/invalid-crd forbidden
            unique: {type: array, items: {type: string}, uniqueItems: true} # expect: builtin/invalid-crd forbidden
            closed: {type: object, properties: {a: {type: string}}, additionalProperties: false} # expect: builtin/invalid-crd forbidden
            pruned: {type: object, x-kubernetes-preserve-unknown-fields: false} # expect: builtin/invalid-crd invalid
            lookahead: {type: string, pattern: "^(?!kube-)"} # expect: builtin/invalid-crd invalid
            embedded: {type: object, x-kubernetes-embedded-resource: true} # expect: builtin/invalid-crd required
            either: {x-kubernetes-int-or-string: true, x-kubernetes-preserve-unknown-fields: true} # expect: builtin/invalid-crd invalid
            choice:
              type: string
              oneOf:
                - {type: string} # expect: builtin/invalid-crd forbidden
                - {description: A short one, maxLength: 3} # expect: builtin/invalid-crd forbidden
            metadata:
              type: object
              description: The usual metadata. # expect: builtin/invalid-crd forbidden
              properties:
                name: {type: string, maxLength: 20}
                labels: {type: object} # expect: builtin/invalid-crd forbidden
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
          type: string # expect: builtin/invalid-crd invalid
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: rivets.example.com}
spec:
  group: example.com
  names: {kind: Rivet, plural: rivets}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: array # expect: builtin/invalid-crd invalid
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: bolts.example.com}
spec:
  group: example.com
  names: {kind: Bolt, plural: bolts}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          nullable: true # expect: builtin/invalid-crd forbidden
          additionalProperties: {type: string} # expect: builtin/invalid-crd forbidden
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: nuts.example.com}
spec:
  group: example.com
  names: {kind: Nut, plural: nuts}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          anyOf:
            - properties:
                size: {minimum: 1} # expect: builtin/invalid-crd required
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: pins.example.com}
spec:
  group: example.com
  names: {kind: Pin, plural: pins}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          minProperties: 1 # expect: builtin/invalid-crd forbidden
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: pegs.example.com}
spec:
  group: example.com
  names: {kind: Peg, plural: pegs}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            anything: {x-kubernetes-preserve-unknown-fields: true}
            port: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
            labels: {type: object, additionalProperties: {type: string}}
            template: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
            source:
              type: object
              properties: {git: {type: string}, image: {type: string}}
              oneOf: [{required: [git]}, {required: [image]}]

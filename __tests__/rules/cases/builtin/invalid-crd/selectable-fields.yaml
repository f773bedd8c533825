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
      selectableFields:
        - jsonPath: .color
        - jsonPath: .color # expect: builtin/invalid-crd duplicate
        - jsonPath: .colour # expect: builtin/invalid-crd invalid
        - jsonPath: .weight # expect: builtin/invalid-crd invalid
        - jsonPath: .metadata.name # expect: builtin/invalid-crd invalid
        - jsonPath: "" # expect: builtin/invalid-crd required
      schema:
        openAPIV3Schema:
          type: object
          properties:
            color: {type: string}
            weight: {type: number}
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
      selectableFields: # expect: builtin/invalid-crd tooLong
        - jsonPath: .a
        - jsonPath: .b
        - jsonPath: .c
        - jsonPath: .d
        - jsonPath: .e
        - jsonPath: .f
        - jsonPath: .g
        - jsonPath: .h
        - jsonPath: .i
      schema:
        openAPIV3Schema:
          type: object
          properties:
            a: {type: string}
            b: {type: string}
            c: {type: string}
            d: {type: string}
            e: {type: string}
            f: {type: string}
            g: {type: string}
            h: {type: string}
            i: {type: string}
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
      selectableFields: [{jsonPath: .color}] # expect: builtin/invalid-crd invalid
      schema:
        openAPIV3Schema: {type: object, properties: {color: {type: string}}}
    - name: v2
      served: true
      storage: false
      schema:
        openAPIV3Schema: {type: object, properties: {color: {type: string}}}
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
      selectableFields: [{jsonPath: .color}] # expect: builtin/invalid-crd invalid
      schema:
        openAPIV3Schema: {type: object, properties: {color: {type: string}}}
    - name: v2
      served: true
      storage: false
      selectableFields: [{jsonPath: .color}]
      schema:
        openAPIV3Schema: {type: object, description: Newer, properties: {color: {type: string}}}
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
      selectableFields: [{jsonPath: .color}]
      schema:
        openAPIV3Schema: {type: object, properties: {color: {type: string}}}
    - name: v2
      served: true
      storage: false
      selectableFields: [{jsonPath: .color}]
      schema:
        openAPIV3Schema: {type: object, properties: {color: {type: string}}}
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
      selectableFields: [{jsonPath: .color}]
      schema:
        openAPIV3Schema: {type: object, properties: {color: {type: string}}}
    - name: v2
      served: true
      storage: false
      schema:
        openAPIV3Schema: {type: object, description: Newer, properties: {color: {type: string}}}

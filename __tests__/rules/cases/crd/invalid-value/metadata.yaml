apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.toys.example}
spec:
  group: toys.example
  names: {kind: Widget, plural: widgets}
  scope: Cluster
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            metadata:
              type: object
              properties:
                name: {type: string, maxLength: 8}
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: small, namespace: Not_Used}
---
apiVersion: toys.example/v1
kind: Widget
metadata: {generateName: ab-}
---
apiVersion: toys.example/v1
kind: Widget
metadata: {generateName: abcd-} # expect: crd/invalid-value tooLong
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: Big} # expect: builtin/invalid-name invalid
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gadgets.toys.example}
spec:
  group: toys.example
  names: {kind: Gadget, plural: gadgets}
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
kind: Gadget
metadata: {name: small, namespace: Is_Used} # expect: builtin/invalid-name invalid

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
            spec:
              type: object
              properties: {size: {type: integer}, a.b: {type: string}}
              x-kubernetes-validations:
                - {message: too small} # expect: builtin/invalid-crd required
                - {rule: "self.size > 0 &&\nself.size < 9"} # expect: builtin/invalid-crd required
                - {rule: self.size > 1, message: " "} # expect: builtin/invalid-crd invalid
                - {rule: self.size > 2, message: "too\nsmall"} # expect: builtin/invalid-crd invalid
                - {rule: self.size > 3, reason: Invalid} # expect: builtin/invalid-crd unsupported
                - {rule: self.size > 4, fieldPath: size} # expect: builtin/invalid-crd invalid
                - {rule: self.size > 5, fieldPath: .sise} # expect: builtin/invalid-crd invalid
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
            spec:
              type: object
              properties: {size: {type: integer}, a.b: {type: string}}
              x-kubernetes-validations:
                - {rule: "self.size > 0 &&\nself.size < 9", message: "out of range\n"}
                - {rule: "self.size > 0\n", reason: FieldValueForbidden, fieldPath: .size}
                - {rule: self.size > 7, fieldPath: "['a.b']"}
                - {rule: oldSelf == oldSelf, optionalOldSelf: true}

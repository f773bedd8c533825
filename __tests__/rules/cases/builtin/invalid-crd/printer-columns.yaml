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
      schema: {openAPIV3Schema: {type: object}}
      additionalPrinterColumns:
        - {type: string, jsonPath: .spec.color} # expect: builtin/invalid-crd required
        - {name: Age, type: date-time, jsonPath: .metadata.creationTimestamp} # expect: builtin/invalid-crd unsupported
        - {name: Link, type: string, format: uri, jsonPath: .spec.link} # expect: builtin/invalid-crd unsupported
        - {name: Size, type: integer, jsonPath: "{.spec.size}"} # expect: builtin/invalid-crd invalid
        - {name: Phase, type: string} # expect: builtin/invalid-crd required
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
      schema: {openAPIV3Schema: {type: object}}
      additionalPrinterColumns:
        - {name: Size, type: integer, format: int32, priority: 1, jsonPath: .spec.undeclared}
        - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}

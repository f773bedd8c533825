apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            size:
              type: integer
              x-kubernetes-validations:
                - rule: self > 0
                - rule: self > 0 # expect: builtin/duplicate-entry duplicate
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: {name: web}
spec:
  priorityLevelConfiguration: {name: web}
  rules:
    - subjects: [{kind: Group, group: {name: web}}]
      resourceRules:
        - {verbs: [get], apiGroups: ["", ""], resources: [pods], clusterScope: true} # expect: builtin/duplicate-entry duplicate

apiVersion: admissionregistration.k8s.io/v1beta1 # expect: schema/disabled-api unsupported
kind: MutatingAdmissionPolicy
metadata: {name: no-reinvocation}
spec: # expect: builtin/invalid-mutating-policy required
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}
  mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: "Object{}"}}]
---
apiVersion: admissionregistration.k8s.io/v1beta1 # expect: schema/disabled-api unsupported
kind: MutatingAdmissionPolicy
metadata: {name: no-mutations}
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}
  reinvocationPolicy: Never
  mutations: [] # expect: builtin/invalid-mutating-policy required
---
apiVersion: admissionregistration.k8s.io/v1beta1 # expect: schema/disabled-api unsupported
kind: MutatingAdmissionPolicy
metadata: {name: patches}
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}
  reinvocationPolicy: IfNeeded
  mutations:
    - {applyConfiguration: {expression: "Object{}"}} # expect: builtin/invalid-mutating-policy required
    - {patchType: Merge, applyConfiguration: {expression: "Object{}"}} # expect: builtin/invalid-mutating-policy unsupported
    - {patchType: JSONPatch, applyConfiguration: {expression: "Object{}"}} # expect: builtin/invalid-mutating-policy forbidden
    - {patchType: JSONPatch} # expect: builtin/invalid-mutating-policy required
    - {patchType: JSONPatch, jsonPatch: {}} # expect: builtin/invalid-mutating-policy required
    - {patchType: ApplyConfiguration, applyConfiguration: {expression: ""}} # expect: builtin/invalid-mutating-policy required

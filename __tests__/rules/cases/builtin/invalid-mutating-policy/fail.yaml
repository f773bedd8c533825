apiVersion: admissionregistration.k8s.io/v1beta1 # expect: schema/disabled-api unsupported
kind: MutatingAdmissionPolicy
metadata:
  name: team-label
spec:
  reinvocationPolicy: Never
  matchConstraints:
    resourceRules:
      - apiGroups: [""]
        apiVersions: [v1]
        operations: [CREATE, DELETE] # expect: builtin/invalid-mutating-policy unsupported
        resources: [pods]
  mutations:
    - patchType: ApplyConfiguration
      applyConfiguration:
        expression: 'Object{metadata: Object.metadata{labels: {"team": "shop"}}}'

apiVersion: admissionregistration.k8s.io/v1beta1 # expect: schema/disabled-api unsupported
kind: MutatingAdmissionPolicyBinding
metadata: {name: no-actions}
spec: {policyName: a}
---
apiVersion: admissionregistration.k8s.io/v1alpha1 # expect: schema/disabled-api unsupported
kind: MutatingAdmissionPolicyBinding
metadata: {name: alpha-fallback}
spec: {policyName: a, paramRef: {name: a}}
---
apiVersion: admissionregistration.k8s.io/v1beta1 # expect: schema/disabled-api unsupported
kind: MutatingAdmissionPolicyBinding
metadata: {name: beta-fallback}
spec: {policyName: a, paramRef: {name: a}} # expect: builtin/invalid-policy-binding required
---
apiVersion: admissionregistration.k8s.io/v1beta1 # expect: schema/disabled-api unsupported
kind: MutatingAdmissionPolicyBinding
metadata: {name: delete}
spec:
  policyName: a
  matchResources:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [DELETE], resources: [pods]} # expect: builtin/invalid-policy-binding unsupported

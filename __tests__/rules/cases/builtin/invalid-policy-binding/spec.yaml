apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: no-policy}
spec: {validationActions: [Deny]} # expect: builtin/invalid-policy-binding required
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: bad-policy}
spec: {policyName: A, validationActions: [Deny]} # expect: builtin/invalid-policy-binding invalid
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: no-actions}
spec: {policyName: a} # expect: builtin/invalid-policy-binding required
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: unknown-action}
spec: {policyName: a, validationActions: [Block]} # expect: builtin/invalid-policy-binding unsupported
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: repeated-action}
spec: {policyName: a, validationActions: [Warn, Warn]} # expect: builtin/invalid-policy-binding duplicate
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: any-param}
spec: {policyName: a, validationActions: [Deny], paramRef: {name: "", selector: {}, parameterNotFoundAction: Deny}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: no-param}
spec: {policyName: a, validationActions: [Deny], paramRef: {parameterNotFoundAction: Deny}} # expect: builtin/invalid-policy-binding required
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: both}
spec: {policyName: a, validationActions: [Deny], paramRef: {name: a, selector: {}, parameterNotFoundAction: Deny}} # expect: builtin/invalid-policy-binding forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: bad-name}
spec: {policyName: a, validationActions: [Deny], paramRef: {name: a/b, parameterNotFoundAction: Deny}} # expect: builtin/invalid-policy-binding invalid
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: bad-selector}
spec: {policyName: a, validationActions: [Deny], paramRef: {selector: {matchLabels: {a: b c}}, parameterNotFoundAction: Deny}} # expect: builtin/invalid-policy-binding invalid
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: no-fallback}
spec: {policyName: a, validationActions: [Deny], paramRef: {name: a}} # expect: builtin/invalid-policy-binding required
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: no-rules}
spec: {policyName: a, validationActions: [Deny], matchResources: {}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: match}
spec: {policyName: a, validationActions: [Deny], matchResources: {matchPolicy: Equal}} # expect: builtin/invalid-policy-binding unsupported

apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: no-constraints}
spec: # expect: builtin/invalid-validating-policy required
  validations: [{expression: "true"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: no-rules}
spec:
  validations: [{expression: "true"}]
  matchConstraints: {matchPolicy: Exact} # expect: builtin/invalid-validating-policy required
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: nothing-to-do}
spec: # expect: builtin/invalid-validating-policy required
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: failure}
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}
  validations: [{expression: "true"}]
  failurePolicy: Deny # expect: builtin/invalid-validating-policy unsupported
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: names}
spec:
  validations: [{expression: "true"}]
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods], resourceNames: ["system:a", ""]}
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods], resourceNames: [a/b]} # expect: builtin/invalid-validating-policy invalid
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods], resourceNames: [a, a]} # expect: builtin/invalid-validating-policy duplicate
    excludeResourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [], resources: [pods]} # expect: builtin/invalid-validating-policy required
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: empty-group}
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}
  validations: [{expression: "true"}]
  paramKind: {apiVersion: /v1, kind: Config-Map}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: no-version}
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}
  validations: [{expression: "true"}]
  paramKind: {apiVersion: example.com/, kind: A} # expect: builtin/invalid-validating-policy invalid
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: bad-group}
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}
  validations: [{expression: "true"}]
  paramKind: {apiVersion: Example.com/v1, kind: A} # expect: builtin/invalid-validating-policy invalid
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: two-slashes}
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}
  validations: [{expression: "true"}]
  paramKind: {apiVersion: a/b/v1, kind: A} # expect: builtin/invalid-validating-policy invalid
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: bad-kind}
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}
  validations: [{expression: "true"}]
  paramKind: {apiVersion: v1, kind: Config_Map} # expect: builtin/invalid-validating-policy invalid
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: no-kind}
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}
  validations: [{expression: "true"}]
  paramKind: {apiVersion: v1} # expect: builtin/invalid-validating-policy required
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: repeated-variable}
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}
  validations: [{expression: "true"}]
  variables: [{name: _a1, expression: "1"}, {name: _a1, expression: "2"}] # expect: builtin/duplicate-entry duplicate
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: variables}
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}
  validations: [{expression: "true"}]
  variables:
    - {name: max-size, expression: "1"} # expect: builtin/invalid-validating-policy invalid
    - {name: 1st, expression: "1"} # expect: builtin/invalid-validating-policy invalid
    - {name: namespace, expression: "1"} # expect: builtin/invalid-validating-policy invalid
    - {name: "", expression: "1"} # expect: builtin/invalid-validating-policy required
    - {name: unset} # expect: builtin/invalid-validating-policy required
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: closing-break}
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}
  validations: [{expression: "true", message: "one line\n", messageExpression: ""}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: validations}
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}
  validations:
    - {message: no expression} # expect: builtin/invalid-validating-policy required
    - {expression: "true", message: "two\nlines"} # expect: builtin/invalid-validating-policy invalid
    - {expression: "true", message: " "} # expect: builtin/invalid-validating-policy invalid
    - {expression: "true", messageExpression: " "} # expect: builtin/invalid-validating-policy required
    - {expression: "true", reason: Unauthorized} # expect: builtin/invalid-validating-policy unsupported
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: annotations}
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}
  auditAnnotations:
    - {key: a, valueExpression: "null"}
    - {key: a, valueExpression: "null"} # expect: builtin/invalid-validating-policy duplicate
    - {key: example.com/a, valueExpression: "null"} # expect: builtin/invalid-validating-policy invalid
    - {key: b} # expect: builtin/invalid-validating-policy required

apiVersion: policies.kyverno.io/v1
kind: ValidatingPolicy # expect: schema/missing-schema notFound
metadata:
  name: nothing
spec:
  matchConstraints:
    resourceRules: [] # expect: kyverno/invalid-policy required
  validations:
    - expression: "true"
---
apiVersion: policies.kyverno.io/v1
kind: ValidatingPolicy
metadata:
  name: payloads
spec:
  evaluation: {mode: JSON}
  validations:
    - expression: "true"

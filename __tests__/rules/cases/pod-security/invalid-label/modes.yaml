apiVersion: v1
kind: Namespace
metadata:
  name: refused
  labels:
    pod-security.kubernetes.io/audit: '' # expect: pod-security/invalid-label unsupported
    pod-security.kubernetes.io/warn: strict # expect: pod-security/invalid-label unsupported
    pod-security.kubernetes.io/audit-version: v1.030 # expect: pod-security/invalid-label invalid
    pod-security.kubernetes.io/warn-version: v1.30.1 # expect: pod-security/invalid-label invalid
    pod-security.kubernetes.io/enforce-version: v1.99999999999999999999 # expect: pod-security/invalid-label invalid
---
apiVersion: v1
kind: Namespace
metadata:
  name: accepted
  labels:
    pod-security.kubernetes.io/audit-version: latest
    pod-security.kubernetes.io/warn-version: v1.0
    pod-security.kubernetes.io/enforce-version: v1.99
    pod-security.kubernetes.io/enforced: strict

apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: reader
rules:
  - resources: [pods] # expect: builtin/invalid-role required
    verbs: [get, list]

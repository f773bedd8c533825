apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: urls}
rules: [{nonResourceURLs: [/metrics], verbs: [get]}] # expect: builtin/invalid-role forbidden
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: rules}
aggregationRule: {} # expect: builtin/invalid-role required
rules:
  - {nonResourceURLs: [/metrics], resources: [], verbs: [get]}
  - {nonResourceURLs: [/metrics], resourceNames: [a], verbs: [get]} # expect: builtin/invalid-role forbidden
  - {apiGroups: [""], resources: [pods], verbs: []} # expect: builtin/invalid-role required
  - {verbs: [get]} # expect: builtin/invalid-role required

apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: { name: clerk }
rules:
  - { apiGroups: [""], resources: [configmaps], resourceNames: [shop], verbs: [get, update] }
  - { apiGroups: [apps], resources: [deployments/scale], verbs: ["*"] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: { name: "shop:monitor" }
aggregationRule:
  clusterRoleSelectors:
    - matchLabels: { example.com/monitor: "true" }
    - matchExpressions: [{ key: team, operator: In, values: [shop] }]
rules:
  - { nonResourceURLs: [/metrics], verbs: [get] }
  - { apiGroups: ["*"], resources: [nodes], verbs: [list] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: clerks }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: clerk }
subjects:
  - { kind: ServiceAccount, name: shop }
  - { kind: User, apiGroup: rbac.authorization.k8s.io, name: clerk@example.com }
  - { kind: Group, name: "shop:clerks" }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: { name: monitors }
roleRef: { kind: ClusterRole, name: "shop:monitor" }
subjects:
  - { kind: ServiceAccount, apiGroup: "", name: monitor, namespace: shop }
  - { kind: Group, apiGroup: rbac.authorization.k8s.io, name: monitors }

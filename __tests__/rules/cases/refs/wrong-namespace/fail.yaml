apiVersion: v1
kind: ServiceAccount
metadata:
  name: runner
  namespace: shop
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: view
  namespace: shop
roleRef: {kind: ClusterRole, name: view}
subjects:
  - {kind: ServiceAccount, name: runner, namespace: default} # expect: refs/wrong-namespace notFound

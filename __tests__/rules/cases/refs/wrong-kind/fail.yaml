apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: reader
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: read
roleRef: {kind: ClusterRole, name: reader} # expect: refs/wrong-kind notFound
subjects:
  - {kind: User, name: ann}

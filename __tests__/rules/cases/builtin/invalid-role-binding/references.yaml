apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: role}
roleRef: {kind: Role, name: a} # expect: builtin/invalid-role-binding unsupported
---
apiVersion: rbac.authorization.k8s.io/v1 # expect: builtin/invalid-role-binding required
kind: RoleBinding
metadata: {name: no-role}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: subjects}
roleRef: {apiGroup: rbac.authorization.k8s.io/v1, kind: Role, name: a} # expect: builtin/invalid-role-binding unsupported
subjects:
  - {kind: ServiceAccount, name: a}
  - {kind: User, name: Any / Thing}
  - {kind: ServiceAccount, name: "system:a"} # expect: builtin/invalid-role-binding invalid
  - {kind: ServiceAccount, apiGroup: rbac.authorization.k8s.io, name: a} # expect: builtin/invalid-role-binding unsupported
  - {kind: Group, apiGroup: v1, name: a} # expect: builtin/invalid-role-binding unsupported
  - {kind: Team, name: a} # expect: builtin/invalid-role-binding unsupported
  - {kind: User} # expect: builtin/invalid-role-binding required

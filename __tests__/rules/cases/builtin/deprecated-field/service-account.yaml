apiVersion: v1
kind: Pod
metadata:
  name: alias
spec:
  serviceAccount: default # expect: builtin/deprecated-field unsupported
  containers:
    - name: web
      image: web:1
---
apiVersion: v1
kind: Pod
metadata:
  name: exported
spec:
  serviceAccount: default
  serviceAccountName: default
  containers:
    - name: web
      image: web:1

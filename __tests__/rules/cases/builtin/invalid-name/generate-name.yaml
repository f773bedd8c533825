apiVersion: v1
kind: ConfigMap
metadata:
  generateName: web-
---
apiVersion: v1
kind: ConfigMap
metadata:
  generateName: Web- # expect: builtin/invalid-name invalid
---
apiVersion: v1
kind: ConfigMap
metadata:
  generateName: web. # expect: builtin/invalid-name invalid
---
apiVersion: v1
kind: ConfigMap
metadata:
  generateName: web_- # expect: builtin/invalid-name invalid
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  generateName: web_-
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  generateName: . # expect: builtin/invalid-name invalid

apiVersion: v1
kind: ConfigMap
metadata:
  name: same
data: {mode: fast}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: same
data: {mode: fast}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: hook
data: {mode: fast}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: hook
  annotations: {helm.sh/hook: pre-install}
data: {a: b}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: apart
  namespace: a
data: {mode: fast}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: apart
  namespace: b
data: {a: b}
---
apiVersion: v1
kind: Secret
metadata:
  name: same
stringData: {password: hunter2}

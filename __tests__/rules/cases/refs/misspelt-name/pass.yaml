apiVersion: v1
kind: ConfigMap
metadata:
  name: web-settings
data: {mode: fast}
---
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: app
      image: nginx:1.27
      envFrom:
        - configMapRef: {name: web-settings}

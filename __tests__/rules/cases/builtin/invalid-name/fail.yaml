apiVersion: v1
kind: ConfigMap
metadata:
  name: web_settings # expect: builtin/invalid-name invalid
---
apiVersion: v1
kind: Service
metadata:
  name: 3d-viewer # expect: builtin/invalid-name invalid
spec:
  ports:
    - port: 80

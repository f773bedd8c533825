apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  finalizers:
    - example.com/cleanup

apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  finalizers:
    - cleanup # expect: builtin/invalid-metadata invalid

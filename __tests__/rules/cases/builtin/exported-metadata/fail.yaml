apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  resourceVersion: "48213"
  uid: 0b5c6f0e-3d0a-4c59-9d3e-6a1f2b7c8d90 # expect: builtin/exported-metadata forbidden
data:
  mode: live

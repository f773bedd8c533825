apiVersion: v1
kind: ConfigMap
metadata:
  name: a
  annotations:
    config.kubernetes.io/depends-on: "" # expect: order/invalid-depends-on invalid
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: b
  annotations:
    config.kubernetes.io/depends-on: apps/v1/Deployment/web # expect: order/invalid-depends-on invalid
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: c
  annotations:
    config.kubernetes.io/depends-on: /namespaces//Secret/db # expect: order/invalid-depends-on invalid

apiVersion: v1
kind: Configmap # expect: schema/unknown-kind unsupported
metadata:
  name: settings
---
apiVersion: v1 # expect: schema/unknown-kind unsupported
kind: Role
metadata:
  name: reader

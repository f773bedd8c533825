apiVersion: v1
kind: ConfigMap
metadata:
  name: storage
  namespace: default

apiVersion: v1
kind: ConfigMap
metadata:
  name: apps
  namespace: default

apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
immutable: true
data:
  level: info

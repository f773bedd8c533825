apiVersion: v1
kind: ConfigMap
metadata:
  name: settings-2
immutable: true
data:
  level: debug

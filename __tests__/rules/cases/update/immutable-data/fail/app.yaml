apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
immutable: true
data:
  level: debug # expect: update/immutable-data forbidden

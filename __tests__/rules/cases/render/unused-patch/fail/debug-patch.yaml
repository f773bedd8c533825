apiVersion: v1 # expect: render/unused-patch unsupported
kind: ConfigMap
metadata:
  name: settings
data:
  level: debug

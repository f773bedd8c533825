apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .name }} # expect: gate/unrendered-template unsupported
data:
  level: {{ .level }}

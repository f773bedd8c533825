apiVersion: v1
kind: ConfigMap
metadata:
  name: alerts
data:
  title: "{{ .Status }}"

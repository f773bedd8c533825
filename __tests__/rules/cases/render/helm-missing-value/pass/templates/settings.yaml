apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  host: {{ required "set host" .Values.host }}

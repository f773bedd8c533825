apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  persistent: {{ .Values.persistence.enabled | quote }}

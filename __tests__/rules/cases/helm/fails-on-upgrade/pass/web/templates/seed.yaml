apiVersion: v1
kind: ConfigMap
metadata:
  name: seed
{{- if .Release.IsUpgrade }}
  labels:
    phase: second-run
{{- end }}

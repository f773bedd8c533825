apiVersion: v1
kind: ConfigMap
metadata:
  name: seed
{{- if .Release.IsUpgrade }}
  labels:
    phase: second run # expect: helm/fails-on-upgrade invalid
{{- end }}

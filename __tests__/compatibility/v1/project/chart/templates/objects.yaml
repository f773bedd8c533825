apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-{{ .Values.mode }}-{{ .Values.size }}-{{ .Capabilities.APIVersions.Has "example.com/v1" }}
  namespace: {{ .Release.Namespace }}
{{- /* manifest-gate: ignore schema/unknown-field -- a Go comment */}}
sandbox: true
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: test
  annotations: {helm.sh/hook: test}

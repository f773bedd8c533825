{{- range $part := until 6 }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: part-{{ $part }}
data:
  sums: "{{ range until 3000 }}{{ sha256sum (print $part "-" .) }}{{ end }}"
{{- end }}

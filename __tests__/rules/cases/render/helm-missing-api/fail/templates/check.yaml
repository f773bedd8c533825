{{- if and .Values.monitor (not (.Capabilities.APIVersions.Has "monitoring.coreos.com/v1")) }}
{{- fail "install the Prometheus operator first" }} # expect: render/helm-missing-api notFound
{{- end }}

apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # expect: schema/missing-schema notFound
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - alert: QueueIsLong
          expr: queue_length > 500
          annotations:
            a: '{{ with $labels }}{{ .shop }}{{ end }} {{ .Labels.shop }} {{ (query "up" | first).Labels.job }}'
            b: '{{ if gt .value 1.0 }}long{{ end }}' # expect: prometheus/failing-template invalid
            c: '{{ humanize (or $.Values 1) }}' # expect: prometheus/failing-template invalid

apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # expect: schema/missing-schema notFound
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - alert: QueueIsLong
          expr: queue_length > <LIMIT> # expect: prometheus/not-checked unsupported
          for: $WAIT # expect: prometheus/not-checked unsupported
          annotations:
            summary: '{{ if gt $value $LIMIT }}long{{ end }}' # expect: prometheus/not-checked unsupported
        - alert: QueueIsOld
          expr: queue_age_seconds > $(MOST_SECONDS) # expect: prometheus/not-checked unsupported
        - alert: QueueIsShort
          expr: 'queue_length < #{Least}#' # expect: prometheus/not-checked unsupported
          for: '@WAIT@' # expect: prometheus/not-checked unsupported

apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # expect: schema/missing-schema notFound
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - alert: QueueIsLong
          expr: queue_length > $LIMIT
          for: $WAIT
          annotations:
            summary: '{{ if gt $value $LIMIT }}long{{ end }}'
        - alert: QueueIsOld
          expr: queue_age_seconds > $(MOST_SECONDS)

apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # expect: schema/missing-schema notFound
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - alert: QueueIsLong
          expr: quantile_over_time(0.5, queue_length[1h]) > 500
          annotations:
            shop: '{{ or $labels.shop "main" }}'

apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # expect: schema/missing-schema notFound
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - alert: QueueIsLong
          expr: median_over_time(queue_length[1h]) > 500 # expect: prometheus/unknown-name invalid
          annotations:
            shop: '{{ $labels.shop | default "main" }}' # expect: prometheus/unknown-name invalid

apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # expect: schema/missing-schema notFound
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - record: shop:orders:rate5m
          expr: sum(rate(orders_total[5m]))
        - alert: QueueIsLong
          expr: queue_length > 500
          for: 10m

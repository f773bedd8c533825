apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # expect: schema/missing-schema notFound
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - record: shop:smoothed
          expr: holt_winters(queue_length[1h], 0.5, 0.5) # expect: prometheus/removed-function invalid

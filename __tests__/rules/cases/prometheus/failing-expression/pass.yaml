apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # expect: schema/missing-schema notFound
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - record: shop:queue
          expr: max_over_time(queue_length[5m])

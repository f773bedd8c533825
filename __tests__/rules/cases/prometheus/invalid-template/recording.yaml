apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # expect: schema/missing-schema notFound
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - record: shop:queue
          expr: queue_length
          labels:
            note: '{{ plain text'

apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # expect: schema/missing-schema notFound
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - alert: OrdersFail
          expr: |
            sum(rate(orders_total{result="failed"}[5m]))
            /
            sum(rate(orders_total[5m]))
            > 0.05

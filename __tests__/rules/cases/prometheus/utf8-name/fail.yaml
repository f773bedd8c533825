apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # expect: schema/missing-schema notFound
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - record: shop-orders # expect: prometheus/utf8-name invalid
          expr: sum(orders_total)
          labels:
            app.kubernetes.io/name: shop # expect: prometheus/utf8-name invalid

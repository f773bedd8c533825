apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # expect: schema/missing-schema notFound
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - alert: PaymentsFail
          expr: sum(rate({app="shop"} |= "payment failed" [5m])) > 0 # expect: prometheus/log-query unsupported

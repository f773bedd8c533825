apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # expect: schema/missing-schema notFound
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - alert: PaymentsFail
          expr: sum(rate(failed_payments_total[5m])) > 0

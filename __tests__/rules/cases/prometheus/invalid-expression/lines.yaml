apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # expect: schema/missing-schema notFound
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - record: shop:a
          expr: |
            sum(orders_total)
            +
            sum(refunds_total)) # expect: prometheus/invalid-expression invalid
        - record: shop:b
          expr: >-
            max(queue_length) > 1 and
            max(queue_length) = 2 # expect: prometheus/invalid-expression invalid
        - record: shop:c
          expr: "orders_total{shop=~\"(a\"}" # expect: prometheus/invalid-expression invalid
        - record: shop:d
          expr: orders_total{shop=~"(a)"}
        - record: shop:e
          expr: |
            (
              sum(orders_total)
            )
            ) # expect: prometheus/invalid-expression invalid
        - record: shop:f
          expr: >-
            queue_length > 1 and
            queue_length > > 2 # expect: prometheus/invalid-expression invalid
        - record: shop:g
          expr: | # Once rate(orders_total)
            refunds_total +
            rate(orders_total) # expect: prometheus/invalid-expression invalid
        - record: shop:h
          expr: "sum(orders_total{shop=\"a\"})
            / rate(orders_total{shop=\"a\"})" # expect: prometheus/invalid-expression invalid

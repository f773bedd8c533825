apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor # expect: schema/missing-schema notFound
metadata:
  name: shop
spec:
  selector:
    matchLabels:
      app: shop
  endpoints:
    - port: metrics
      metricRelabelings:
        - action: drop
          sourceLabels: [__name__]
          regex: '*_bucket' # expect: prometheus/invalid-relabeling invalid
        - action: labeldrop
          sourceLabels: [order_id] # expect: prometheus/invalid-relabeling forbidden

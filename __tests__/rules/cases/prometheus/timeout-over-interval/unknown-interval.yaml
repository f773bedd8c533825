apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor # expect: schema/missing-schema notFound
metadata:
  name: shop
spec:
  selector:
    matchLabels:
      app: shop
  endpoints:
    - scrapeTimeout: 5m

apiVersion: monitoring.coreos.com/v1
kind: Prometheus # expect: schema/missing-schema notFound
metadata:
  name: shop
spec:
  replicas: 1
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor # expect: schema/missing-schema notFound
metadata:
  name: shop
spec:
  selector:
    matchLabels:
      app: shop
  endpoints:
    - scrapeTimeout: 45s # expect: prometheus/timeout-over-interval invalid
    - scrapeTimeout: 45s
      interval: 1m
    - scrapeTimeout: 30s
---
apiVersion: monitoring.coreos.com/v1alpha1
kind: ScrapeConfig # expect: schema/missing-schema notFound
metadata:
  name: shop
spec:
  scrapeInterval: 1m
  scrapeTimeout: 61s # expect: prometheus/timeout-over-interval invalid

apiVersion: v1
kind: Service
metadata:
  name: shop
  labels:
    app: shop
spec:
  selector:
    app: shop
  ports:
    - name: http-metrics
      port: 9090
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
    - port: http-metrics

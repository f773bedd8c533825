apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: shop # expect: order/misordered-file notFound
---
apiVersion: v1
kind: Namespace
metadata:
  name: shop

apiVersion: v1
kind: ConfigMap
metadata:
  name: prices
  namespace: shop
  annotations:
    config.kubernetes.io/depends-on: /namespaces/shop/ConfigMap/taxes
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: taxes
  namespace: shop

apiVersion: v1
kind: ConfigMap
metadata:
  name: prices
  namespace: shop
  annotations:
    config.kubernetes.io/depends-on: ConfigMap/taxes # expect: order/invalid-depends-on invalid
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: taxes
  namespace: shop

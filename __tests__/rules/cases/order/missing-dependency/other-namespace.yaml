apiVersion: v1
kind: Namespace
metadata:
  name: shop
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: prices
  namespace: shop
  annotations:
    config.kubernetes.io/depends-on: /Namespace/shop, /namespaces/shop/ConfigMap/taxes # expect: order/missing-dependency notFound
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: taxes
  namespace: office
